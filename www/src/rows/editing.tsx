/** Editing the grid's cells: the text box, and pasted columns. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../engine/engine.ts";
import type { Column, GridRow } from "../engine/types.ts";
import { result } from "../state/check.ts";
import { editRows } from "../state/edits.ts";
import { showRefusedEdit } from "../state/stream.ts";
import { count, figure } from "../ui/format.ts";
import type { RowWindow } from "./list.ts";

/** A cell that is being edited. */
export interface CellEdit {
  row: GridRow;
  column: Column;
  /** The column's place among the row's cells. */
  index: number;
  /** What was typed to start the edit, which replaces the value. */
  typed?: string;
}

/** Where the active cell goes once an edit has ended. */
export interface Step {
  rows: number;
  columns: number;
}

export function setCell({ row, column }: CellEdit, value: string): void {
  editRows([{ place: row.place, change: { cell: { column: column.name, value } } }]);
}

/** The value as the file has it. The grid may be showing it after the stream's fixes, which apply to an edit too. */
async function valueInFile({ row: { place }, index }: CellEdit): Promise<string | undefined> {
  if (result.value?.version !== "fixed") return undefined;
  const at = await ask((engine) => engine.locate("original", {}, place.file, place.row));
  const page = at === undefined ? undefined : await ask((engine) => engine.rows("original", {}, at, 1));
  return page?.rows.find((row) => row.place.row === place.row)?.cells[index];
}

/** Enter and Tab apply the value and move on, as in a spreadsheet. Escape discards it, and Alt+Enter breaks the line. */
export function CellEditor({ edit, onEnd }: { edit: CellEdit; onEnd: (step?: Step) => void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  // A text box changes line endings by itself, so a value counts as changed only once something has been typed.
  const state = useRef({ isChanged: edit.typed !== undefined, hasEnded: false }).current;

  useLayoutEffect(() => {
    const show = (value: string | undefined) => {
      if (!box.current || value === undefined) return;
      box.current.value = value;
      if (edit.typed === undefined) box.current.select();
    };
    box.current?.focus({ preventScroll: true });
    show(edit.typed ?? edit.row.cells[edit.index]);
    valueInFile(edit).then(
      (value) => state.isChanged || show(value),
      () => undefined,
    );
  }, [edit, state]);

  function end(applies: boolean, step?: Step) {
    if (state.hasEnded) return;
    state.hasEnded = true;
    if (applies && state.isChanged && box.current) setCell(edit, box.current.value);
    onEnd(step);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const direction = event.shiftKey ? -1 : 1;
    if (event.key === "Escape") end(false, { rows: 0, columns: 0 });
    else if (event.key === "Tab") end(true, { rows: 0, columns: direction });
    else if (!event.altKey) end(true, { rows: direction, columns: 0 });
    else if (box.current) {
      box.current.setRangeText("\n", box.current.selectionStart, box.current.selectionEnd, "end");
      state.isChanged = true;
    }
  }

  return (
    <textarea
      ref={box}
      class="cell-editor"
      rows={1}
      spellcheck={false}
      aria-label={`${edit.column.name} in row ${figure(edit.row.place.row)}`}
      onInput={() => {
        state.isChanged = true;
      }}
      onKeyDown={onKeyDown}
      onBlur={() => document.hasFocus() && end(true)}
    />
  );
}

/** The cells of one column as a spreadsheet copies them: one a line, and in quotes if it has a line break. */
function copiedValues(text: string): string[] {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  const cells = [...lines.matchAll(/(?:"((?:[^"\n]|"")*\n(?:[^"]|"")*)"|([^\n]*))\n/g)];
  if (cells.some(([, , plain]) => plain?.includes("\t"))) throw new Error("Paste one column at a time.");
  return cells.map(([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain ?? "");
}

/** The listed rows from `start` on. The window has those in view, and only a finished check has the rest. */
async function listedRows(window: RowWindow, start: number, wanted: number): Promise<GridRow[]> {
  const { result: checked, filter } = window.list;
  const rows = start < window.start ? [] : window.rows.slice(start - window.start).slice(0, wanted);
  while (rows.length < wanted) {
    if (result.value !== checked) throw new Error("The check is still running. Paste again when it has finished.");
    const page = await ask((engine) => engine.rows(checked.version, filter, start + rows.length, wanted - rows.length));
    if (page.rows.length === 0) throw new Error("The list of rows has changed. Paste again.");
    for (const row of page.rows) rows.push(row);
  }
  return rows;
}

/** Pastes values down a column, into the rows that are listed from `start` on. */
export async function pasteColumn(window: RowWindow, start: number, column: Column, text: string): Promise<void> {
  try {
    const values = copiedValues(text);
    const room = window.listed - start;
    if (values.length > room) {
      throw new Error(
        `There are ${count(values.length, "value")} to paste, and only ${count(room, "row")} from here down.`,
      );
    }
    const rows = await listedRows(window, start, values.length);
    const cell = (index: number) => ({ column: column.name, value: values[index] ?? "" });
    const run = () => editRows(rows.map(({ place }, index) => ({ place, change: { cell: cell(index) } })));
    // A list of faults also shows the good rows that share a key with one of them.
    const good = rows.slice(1).find(({ verdict }) => verdict.group && verdict.outcome === "loads");
    if (good && window.listed > window.matching) {
      const reason = `Row ${figure(good.place.row)} loads, and is listed only because it shares a key. The paste would overwrite its value.`;
      showRefusedEdit(reason, { label: "Paste anyway", run });
    } else await run();
  } catch (error) {
    showRefusedEdit(error);
  }
}
