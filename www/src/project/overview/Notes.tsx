/** What is said above a project's lists. */

import { useEffect, useReducer } from "preact/hooks";
import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout, Fold } from "../../ui/blocks.tsx";
import { chooseFiles, pickFiles } from "../../ui/files.ts";
import { count, list } from "../../ui/format.ts";
import type { Checked } from "../state/check.ts";
import { dropOnProject } from "../state/drop.ts";
import { amend, change, type Origin, step, withProject } from "../state/history.ts";
import { askProject, type Files } from "../state/worker.ts";
import type { Assignment } from "../types.ts";
import { showFiles } from "./FilesDialog.tsx";

/** A list that scrolls if it is long. */
function Notes({ label, lines }: { label: string; lines: string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul class="import-notes" aria-label={label} tabIndex={0}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

/** Whatever makes a link's results or downloads other than Rowcall's own. It is never folded away. */
export function Departures({ rewrites, assumptions, rules }: Omit<Origin & { kind: "link" }, "kind">) {
  if (rewrites.length + assumptions.length + rules.length === 0) return null;
  const listed = (title: string, lines: string[]) =>
    lines.length > 0 && (
      <div>
        <strong>{title}</strong>
        <Notes label={title} lines={lines} />
      </div>
    );
  return (
    <Callout tone="warn">
      {listed("This link changes the files that Rowcall gives back", rewrites)}
      {listed("This link changes what Rowcall assumes of Data 360", assumptions)}
      {listed("This link has rules of its own", rules)}
    </Callout>
  );
}

/** What the reader should know of the link or the definitions that the project came from. */
export function OriginNote() {
  const origin = step.value?.origin;
  if (origin?.kind === "link") return <Departures {...origin} />;
  if (origin?.kind !== "import" || origin.notes.length === 0) return null;
  const dismiss = () => amend({ origin: { kind: "import", notes: [] } });
  return (
    <Callout tone="warn">
      <div class="refusal">
        <div class="stack tight">
          <strong>The project was imported, with {count(origin.notes.length, "note")}</strong>
          <Notes label="Notes on the import" lines={origin.notes} />
        </div>
        <Button kind="quiet" icon="close" label="Dismiss the notes" onClick={dismiss} />
      </div>
    </Callout>
  );
}

/** The files that the browser will no longer read, which is how it treats one that has been saved since it was dropped. */
async function changedAmong(files: Files): Promise<string[]> {
  const probe = ([path, file]: [string, File]) =>
    file
      .slice(0, 1)
      .arrayBuffer()
      .then(
        () => [],
        () => [path],
      );
  return (await Promise.all([...files].map(probe))).flat();
}

/** Says that the verdict is out of date if the user comes back from saving a file, as in a spreadsheet. */
export function ChangedFiles({ checked: { files } }: { checked: Checked }) {
  const [returns, countReturn] = useReducer<number, unknown>((times) => times + 1, 0);
  useEffect(() => {
    addEventListener("focus", countReturn);
    return () => removeEventListener("focus", countReturn);
  }, [countReturn]);
  const { value: changed = [] } = useTask(() => changedAmong(files), [files, returns]);
  if (changed.length === 0) return null;
  return (
    <Callout tone="bad" alert>
      <div class="offer cluster">
        <p>
          <strong>This result is out of date.</strong> Changed or moved since the check: {list(changed)}.
        </p>
        <Button onClick={chooseFiles}>Choose the files again</Button>
      </div>
    </Callout>
  );
}

function adopt(): void {
  change("Reading", async (from, job) =>
    withProject(from, await askProject((extras) => extras.adoptFiles(from.project, job), from.files)),
  );
}

/** The tables that are in no stream. */
function spareFiles({ unassigned }: Assignment): string[] {
  return unassigned.filter(({ unusable }) => !unusable).map(({ file }) => file);
}

export function SpareFiles({ assignment }: { assignment: Assignment }) {
  const spare = spareFiles(assignment);
  if (spare.length === 0) return null;
  return (
    <Callout tone="warn">
      <div class="offer cluster">
        <p>
          <strong>{count(spare.length, "file is", "files are")} in no stream, and so not checked:</strong> {list(spare)}
          . No download has those rows.
        </p>
        <Button onClick={adopt}>Add to the project</Button>
        <Button onClick={showFiles}>Choose a stream</Button>
      </div>
    </Callout>
  );
}

/** The files that the project expects and lacks, and those that it has and does not check. */
export function FileNotes({ checked: { assignment, report } }: { checked: Checked }) {
  const missing = report.streams.flatMap((stream) => stream.missing);
  const unusable = assignment.unassigned.filter(({ unusable }) => unusable);
  return (
    <>
      {missing.length > 0 && (
        <Callout tone="bad">
          <div class="offer cluster">
            <p>
              <strong>{count(missing.length, "file is", "files are")} missing:</strong> {list(missing)}.
            </p>
            <Button onClick={() => pickFiles((files) => dropOnProject(files, "add"))}>Add files</Button>
          </div>
        </Callout>
      )}
      <SpareFiles assignment={assignment} />
      {unusable.length > 0 && (
        <Callout tone="plain">
          <div class="unusable">
            <Fold title={`${count(unusable.length, "file")} not read`} gist={list(unusable.map(({ file }) => file))}>
              <Notes label="Files that were not read" lines={unusable.map(({ file, unusable }) => unusable ?? file)} />
            </Fold>
          </div>
        </Callout>
      )}
    </>
  );
}
