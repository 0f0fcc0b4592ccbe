/** The list of edits by hand, and the dialogs for those that do not fit in a cell. */

import { useSignal } from "@preact/signals";
import type { Filter, GridRow } from "../engine/types.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { editedRows, editRows, lineText, previewedRows, replaceValue, takeBack } from "../state/edits.ts";
import { isJson } from "../state/json.ts";
import { isParquet, PARQUET_IS_FIXED } from "../state/parquet.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Table, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { count, figure } from "../ui/format.ts";
import { Value } from "../ui/marks.tsx";

/** How many more edited rows are listed at each step. */
const LISTED = 100;

const HOW_TO_EDIT = "To correct a cell, double-click it or start typing. Your own file is never changed.";

function EditsDialog() {
  const listed = useSignal(LISTED);
  const rows = editedRows.value;
  const namesFiles = rows.some(({ file }) => file > 0);
  const footer = (
    <Button disabled={rows.length === 0} onClick={() => takeBack()}>
      Take them all back
    </Button>
  );
  return (
    <Dialog wide title={`Your edits to ${count(rows.length, "row")}`} onClose={closeDialog} footer={footer}>
      <p class="soft">
        They go into the downloads and the report. Your own file is not changed, and they are not saved or shared with
        the stream.
      </p>
      <Table label="Edits" head={["Row", "Column", "Before", "After", "Undo"]}>
        {rows.slice(0, listed.value).flatMap(({ name, file, edit: { row, changes } }) =>
          changes.map(({ column, before, after }) => (
            <tr key={`${file} ${row} ${column}`}>
              <th scope="row" class="figure">
                {namesFiles && `${name} `}
                {figure(row)}
              </th>
              <td>{column ?? <span class="null">whole line</span>}</td>
              <td title={before}>
                <Value text={before} />
              </td>
              <td title={after}>{after === undefined ? <span class="null">left out</span> : <Value text={after} />}</td>
              <td>
                <Button
                  kind="quiet"
                  icon="undo"
                  label={`Take back row ${figure(row)}`}
                  onClick={() => takeBack({ file, row })}
                />
              </td>
            </tr>
          )),
        )}
      </Table>
      {rows.length > listed.value && (
        <Button onClick={() => (listed.value += LISTED)}>
          Show more of the other {figure(rows.length - listed.value)}
        </Button>
      )}
    </Dialog>
  );
}

export function showEdits(): void {
  showDialog(<EditsDialog />);
}

/** What a row's own values now give. It does not say "loads", since only the whole check finds a repeated key. */
function outcomeOfEdit({ place, verdict }: GridRow): string {
  const problem = verdict.findings.find(({ severity }) => severity === "problem");
  return `Row ${figure(place.row)}: ${problem?.message ?? "its values are fine now."}`;
}

/** Under the grid: how to edit, and what the last edit did, since a corrected row may leave the list. */
export function EditsBar() {
  const [latest] = previewedRows.value;
  const edited = editedRows.value.length;
  return (
    <div class="edits-bar cluster hint">
      <span id="last-edit" class="clip" aria-live="polite" data-row={latest?.place.row}>
        {latest ? outcomeOfEdit(latest) : isParquet.value ? PARQUET_IS_FIXED : HOW_TO_EDIT}
      </span>
      {edited > 0 && (
        <button type="button" class="link push" onClick={showEdits}>
          List the edits to {count(edited, "row")}
        </button>
      )}
    </div>
  );
}

function LineDialog({ row: { place, verdict } }: { row: GridRow }) {
  const line = useTask(() => lineText(place), []);
  const typed = useSignal<string | undefined>(undefined);
  async function apply() {
    if (typed.value === undefined || (await editRows([{ place, change: { line: typed.value } }]))) closeDialog();
  }
  const readOnly = isJson(place.file);
  const footer = readOnly ? undefined : (
    <Button kind="primary" disabled={line.value === undefined} onClick={apply}>
      Apply
    </Button>
  );
  return (
    <Dialog wide title={`Row ${figure(place.row)} as text`} onClose={closeDialog} footer={footer}>
      <p class="soft">
        {verdict.findings[0]?.message ?? (readOnly ? "" : "The whole line, with its delimiters and quotes.")}
        {readOnly && " This is the record as it is in your file. To change its text, correct it at the source."}
      </p>
      <TaskError error={line.error} />
      {line.value !== undefined && (
        <textarea
          ref={(box) => void (typed.peek() === undefined && box?.focus())}
          class="input mono"
          rows={4}
          spellcheck={false}
          readOnly={readOnly}
          aria-label="The line"
          value={typed.value ?? line.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
      )}
    </Dialog>
  );
}

/** Opens a row's whole line, which is how a malformed one is repaired. */
export function showLine(row: GridRow): void {
  showDialog(<LineDialog row={row} />);
}

interface ReplaceProps {
  filter: Filter;
  column: string;
  from: string;
}

function ReplaceDialog({ filter, column, from }: ReplaceProps) {
  const to = useSignal("");
  const busy = useSignal(false);
  async function apply() {
    if (busy.value) return;
    busy.value = true;
    if (await replaceValue(filter, column, from, to.value)) closeDialog();
    busy.value = false;
  }
  const footer = (
    <Button kind="primary" disabled={busy.value} onClick={apply}>
      Replace
    </Button>
  );
  return (
    <Dialog title={`Replace a value of ${column}`} onClose={closeDialog} footer={footer}>
      <label class="stack tight">
        <span>
          In every row with this fault, replace{" "}
          <strong>
            <Value text={from} />
          </strong>{" "}
          with
        </span>
        <input
          class="input"
          autofocus
          placeholder="Nothing, to leave it empty"
          value={to.value}
          onInput={(event) => {
            to.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && apply()}
        />
      </label>
      <p class="hint">This edits the open file only. A fix does the same for later files too.</p>
    </Dialog>
  );
}

/** Asks what to put in place of one value, in all the rows of a cause that have it. */
export function showReplace(props: ReplaceProps): void {
  showDialog(<ReplaceDialog {...props} />);
}
