import { Profile } from "../profile/Profile.tsx";
import type { Result } from "../state/check.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { showCells, tab } from "./filter.ts";
import { Rows } from "./Rows.tsx";
import "./rows.css";

/** The file itself, by row or by column. */
export function Details({ result }: { result: Result }) {
  return (
    <section class="details card" aria-labelledby="details">
      <h2 id="details" class="visually-hidden">
        The file
      </h2>
      <Tabs
        label="Views of the file"
        chosen={tab}
        tabs={[
          { id: "rows", title: "Rows", content: <Rows result={result} /> },
          { id: "columns", title: "Columns", content: <Profile result={result} onShowRows={showCells} /> },
        ]}
      />
    </section>
  );
}
