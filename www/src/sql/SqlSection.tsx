import { showDialog } from "../state/dialog.ts";
import { Button } from "../ui/Button.tsx";
import { Fold } from "../ui/blocks.tsx";
import { lazy } from "../ui/lazy.ts";

const sql = lazy(() => import("./SqlDialog.tsx"));

function showSql(): void {
  sql.use(({ SqlDialog }) => showDialog(<SqlDialog />));
}

/** The section of the stream panel that opens the SQL dialog. */
export function SqlSection() {
  return (
    <div class="stream-section">
      <Fold title="Warehouse table" gist="SQL">
        <p class="hint">For a source too big to export, run this stream's checks where the table is.</p>
        <Button onClick={showSql}>Write the checks as SQL</Button>
      </Fold>
    </div>
  );
}
