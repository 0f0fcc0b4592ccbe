import type { ComponentChildren } from "preact";
import { chooseFolder } from "../../intake/folders.ts";
import { Privacy } from "../../start/Privacy.tsx";
import { Button } from "../../ui/Button.tsx";
import { Table } from "../../ui/blocks.tsx";
import { chooseFiles } from "../../ui/files.ts";
import { count } from "../../ui/format.ts";
import type { Origin, Step } from "../state/history.ts";
import { showStream } from "../state/view.ts";
import { OriginNote } from "./Notes.tsx";

const LEADS: Partial<Record<Origin["kind"], string>> = {
  link: "This project came from a link. Drop its files to check every stream and link.",
  import: "These streams came from the org's definitions. Drop their files to check them.",
  reload: "Your project was restored. Rowcall stores no rows, so drop its files again.",
};

/** A project that has no files yet: where to drop them, and which ones it expects. */
export function Awaiting({ step: { project, origin }, actions }: { step: Step; actions: ComponentChildren }) {
  const { name, streams, links } = project;
  return (
    <div class="start project-start">
      <h1>{name ?? "A project"}</h1>
      <p class="start-lead">
        {(origin && LEADS[origin.kind]) ?? "Drop this project's files to check every stream and link."}
      </p>
      <div class="drop-zone">
        <h2>Drop the folder here</h2>
        <p class="soft">Or its files, a zip or a workbook. Each file finds its stream by name, then by columns.</p>
        <div class="cluster">
          <Button kind="primary" icon="upload" onClick={chooseFolder}>
            Choose a folder
          </Button>
          <Button onClick={chooseFiles}>Choose files</Button>
        </div>
      </div>
      <div class="start-notes">
        <Privacy />
      </div>
      <div class="project-expects stack">
        <OriginNote />
        <div class="cluster">
          <h2>
            {count(streams.length, "stream")} and {count(links.length, "link")}
          </h2>
          <span class="push" />
          {actions}
        </div>
        <Table label="Expected files" head={["Stream", "File", "Primary key"]}>
          {streams.map(({ stream: { name = "", primaryKey }, files }) => (
            <tr key={name} data-stream={name}>
              <th scope="row">
                <button type="button" class="link line-open" onClick={() => showStream(name)}>
                  {name}
                </button>
              </th>
              <td title={files.join(", ")}>{files.join(", ")}</td>
              <td>{primaryKey}</td>
            </tr>
          ))}
        </Table>
      </div>
    </div>
  );
}
