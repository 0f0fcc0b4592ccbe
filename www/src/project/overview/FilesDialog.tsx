import { useSignal } from "@preact/signals";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { pickFiles } from "../../ui/files.ts";
import { count } from "../../ui/format.ts";
import { type Option, SearchInput, Select } from "../../ui/inputs.tsx";
import { checked, lastChecked } from "../state/check.ts";
import { dropOnProject } from "../state/drop.ts";
import { announce, change, withProject } from "../state/history.ts";
import { askProject } from "../state/worker.ts";

/** Each file has a list of all the streams, so only this many are drawn. The search reaches the rest. */
const MOST_LISTED = 100;

/** The values of the list of streams. A stream's own starts with a colon, so no name can pass for one of these. */
const [NONE, NEW] = ["none", "new"];

async function move(file: string, choice: string): Promise<void> {
  const to = choice === NEW ? undefined : choice.slice(1);
  let emptied: string | undefined;
  const isDone = await change("Reading", async (from, job) => {
    // Another stream may read the file another way, which would move its rows.
    if (from.edits.has(file))
      throw new Error(`${file} has edits by hand. Download its ready file, or take them back first.`);
    const project = await askProject((extras) => extras.moveFile(from.project, file, to, job), from.files);
    const kept = new Set(project.streams.map(({ stream }) => stream.name));
    emptied = from.project.streams.find(({ stream }) => !kept.has(stream.name))?.stream.name;
    return withProject(from, project);
  });
  const removal = emptied === undefined ? "" : ` ${emptied} had no other file, so it was removed with its links.`;
  if (isDone) announce(`${file} was moved to ${to ?? "a new stream"}.${removal}`);
}

function FilesDialog() {
  const search = useSignal("");
  if (!lastChecked.value) return null;
  const { report, assignment } = lastChecked.value;
  const all = [
    ...assignment.unassigned.filter(({ unusable }) => !unusable).map(({ file }) => ({ file, choice: NONE })),
    ...report.streams.flatMap(({ name, files }) => files.map((file) => ({ file, choice: `:${name}` }))),
  ].sort((a, b) => a.file.localeCompare(b.file, "en", { numeric: true }));
  const found = all.filter(({ file }) => file.toLowerCase().includes(search.value.toLowerCase()));
  const streams: Option<string>[] = [
    ...report.streams.map(({ name }) => [`:${name}`, name] as const),
    [NEW, "A new stream"],
  ];
  const footer = (
    <Button icon="plus" onClick={() => pickFiles((files) => dropOnProject(files, "add"))}>
      Add files
    </Button>
  );
  return (
    <Dialog title="Files and their streams" onClose={closeDialog} footer={footer}>
      <p class="soft">The files of one stream are checked together, as one batch. Choose another stream to move one.</p>
      {all.length > 12 && <SearchInput label="Find a file" text={search} />}
      <ul class="project-files dimmable" aria-busy={!checked.value}>
        {found.slice(0, MOST_LISTED).map(({ file, choice }) => (
          <li key={file}>
            <span>{file}</span>
            <Select
              label={`The stream of ${file}`}
              value={choice}
              options={choice === NONE ? [[NONE, "None yet"], ...streams] : streams}
              onChange={(to) => to !== NONE && move(file, to)}
            />
          </li>
        ))}
      </ul>
      {found.length > MOST_LISTED && (
        <p class="hint">Search to reach the other {count(found.length - MOST_LISTED, "file")}.</p>
      )}
    </Dialog>
  );
}

export function showFiles(): void {
  showDialog(<FilesDialog />);
}
