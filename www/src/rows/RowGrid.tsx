import { useState } from "preact/hooks";
import type { Column, GridRow, Overview } from "../engine/types.ts";
import { type Cell, Grid, type Position } from "../grid/Grid.tsx";
import { clamp } from "../grid/geometry.ts";
import { widthFor } from "../grid/measure.ts";
import { isParquet, PARQUET_IS_FIXED } from "../state/parquet.ts";
import { figure } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Dot } from "../ui/marks.tsx";
import { showToast } from "../ui/Toast.tsx";
import { showLine } from "./Edits.tsx";
import { type CellEdit, CellEditor, pasteColumn, type Step, setCell } from "./editing.tsx";
import { rowCauses } from "./filter.ts";
import { type RowWindow, rowAt } from "./list.ts";
import { OUTCOMES, toneOf } from "./outcomes.ts";

/** A column of the grid. */
interface GridColumn {
  width: number;
  header: Cell;
  cell: (row: GridRow) => Cell;
}

const text = (content: string): Cell => ({ content: <span class="clip">{content}</span>, title: content });

/** The columns about a row, which stand before its values. */
function verdictGridColumns({ list }: RowWindow): GridColumn[] {
  const { files, summary } = list.result.overview;
  const causes = rowCauses(list.result.overview);
  const file: GridColumn = {
    width: widthFor(
      files.map(({ name }) => name),
      140,
    ),
    header: { content: "File" },
    cell: ({ verdict }) => text(verdict.file),
  };
  const number: GridColumn = {
    width: widthFor([`0${figure(summary.records)}`], 120),
    header: { content: "Row", class: "numeric" },
    cell: ({ verdict }) => ({ content: figure(verdict.row), class: "numeric row-number" }),
  };
  const outcome: GridColumn = {
    width: 88,
    header: { content: "Outcome" },
    cell: ({ verdict }) => {
      const { tone, name, meaning } = OUTCOMES[verdict.outcome];
      return { content: [<Dot key="dot" tone={tone} />, name], title: meaning };
    },
  };
  const reason: GridColumn = {
    width: 300,
    header: { content: "Reason" },
    cell: ({ verdict: { findings } }) => {
      const first =
        findings.find(({ rule, field }) => rule === list.filter.rule && field === list.filter.field) ?? findings[0];
      const more = findings.length > 1 && (
        <span class="tag" data-tone="plain">
          +{findings.length - 1}
        </span>
      );
      return { content: [text(first?.message ?? "").content, more], title: first?.message, class: "reason" };
    },
  };
  return [...(files.length > 1 ? [file] : []), number, outcome, ...(causes.length > 0 ? [reason] : [])];
}

/** Shows what a cell would hide: line breaks, and spaces at its ends. */
export function visible(value: string): string {
  return value.replace(/\r\n?|\n/g, "↵").replace(/^\s+|(?<=\S)\s+$/g, (spaces) => "␣".repeat(spaces.length));
}

/** How a value is marked: by its most severe finding, or as a difference between rows that share a key. */
export function valueCell({ verdict, cells, differs }: GridRow, column: Column, index: number): Cell {
  const value = cells[index] ?? "";
  const finding = verdict.findings.find(({ field }) => field === column.name);
  const content = value === "" && finding ? <span class="null">empty</span> : visible(value);
  return {
    content: differs.includes(index) ? <mark class="clip">{content}</mark> : <span class="clip">{content}</span>,
    tone: finding && toneOf(verdict, finding.severity),
    title: finding?.message ?? value,
  };
}

/** The columns with their places in a row. A formula key comes first, since so many findings are about it. */
function arranged({ columns }: Overview): [number, Column][] {
  const leads = ({ isKey, isFormula }: Column) => Number(isKey && isFormula);
  return [...columns.entries()].sort(([, a], [, b]) => leads(b) - leads(a));
}

function valueGridColumns(overview: Overview, rows: GridRow[]): GridColumn[] {
  return arranged(overview).map(([index, column]) => {
    const icon = column.isKey ? "key" : column.isFormula && "formula";
    const align = ["number", "currency", "percent"].includes(column.type) ? "numeric" : undefined;
    const values = rows.map(({ cells }) => cells[index] ?? "");
    return {
      width: Math.max(widthFor([column.name], 260) + (icon ? 20 : 0), widthFor(values, 280)),
      header: { content: [icon && <Icon name={icon} />, text(column.name).content], title: column.name, class: align },
      cell: (row) => ({
        ...valueCell(row, column, index),
        class: `${align ?? ""} ${row.edited?.includes(index) ? "edited" : ""}`,
      }),
    };
  });
}

/** Where a list starts out: on the one field that it is about, if there is one, so that the faulty cells are in view. */
export function firstCell(window: RowWindow): Position {
  const { filter, result } = window.list;
  const [only, another] = new Set(result.overview.causes.map(({ field }) => field));
  const field = filter.field ?? (another === undefined && (filter.problems || filter.flagged) ? only : undefined);
  const index = arranged(result.overview).findIndex(([, { name }]) => name === field);
  return { row: 0, column: index < 0 ? 0 : verdictGridColumns(window).length + index };
}

/** The grid of rows, if it is on the page. */
export function gridElement(): HTMLElement | null {
  return document.querySelector('.details [role="grid"]');
}

/** The values of such a row may stand under the wrong headers, so it is repaired as a line. */
const isMalformed = ({ verdict }: GridRow) =>
  verdict.findings.some(({ rule }) => rule === "field-count" || rule === "bad-quoting" || rule === "bad-json");

/** The engine sends only the start of a very long value, which must not be written back in its place. */
const isCutShort = (value: string) => value.length > 1_000 && value.endsWith("…");

interface Props {
  window: RowWindow;
  active: Position;
  onActivate: (position: Position) => void;
  onRows: (start: number) => void;
}

/** One list of rows. Its columns are sized once, from the rows that it opens on. */
export function RowGrid({ window, ...events }: Props) {
  const [{ gridColumns, widths, pinned }] = useState(() => {
    const verdicts = verdictGridColumns(window);
    const gridColumns = [...verdicts, ...valueGridColumns(window.list.result.overview, window.rows)];
    return { gridColumns, widths: gridColumns.map(({ width }) => width), pinned: verdicts.length };
  });
  const [editing, setEditing] = useState<CellEdit | undefined>(undefined);
  const { active, onActivate } = events;

  /** The active cell, if it holds a value of the file. Otherwise the user is shown what to do instead. */
  function editableCell(at = active.column): CellEdit | undefined {
    const row = rowAt(window, active.row);
    const [index, column] = arranged(window.list.result.overview)[at - pinned] ?? [];
    if (!row || !column || index === undefined) return undefined;
    if (isParquet.value) showToast({ tone: "info", text: PARQUET_IS_FIXED });
    else if (column.isFormula) {
      showToast({ tone: "info", text: `${column.name} is a formula field. Edit the columns that it reads.` });
    } else if (isMalformed(row) || isCutShort(row.cells[index] ?? "")) showLine(row);
    else return { row, column, index };
    return undefined;
  }

  function faultyColumn(): number {
    const field = rowAt(window, active.row)?.verdict.findings[0]?.field;
    const index = arranged(window.list.result.overview).findIndex(([, { name }]) => name === field);
    return pinned + Math.max(index, 0);
  }

  function startEdit(typed?: string) {
    // From a row's number or reason, typing goes to the cell of its first finding. Delete empties nothing from there.
    if (active.column < pinned && typed === "") return;
    const at = active.column < pinned ? faultyColumn() : active.column;
    if (at !== active.column) onActivate({ ...active, column: at });
    const cell = editableCell(at);
    if (cell && typed === "") setCell(cell, "");
    else setEditing(cell && { ...cell, typed });
  }

  /** With no step, the focus has already gone elsewhere. */
  function endEdit(step?: Step) {
    setEditing(undefined);
    if (!step) return;
    gridElement()?.focus({ preventScroll: true });
    onActivate({
      row: clamp(active.row + step.rows, 0, window.listed - 1),
      column: clamp(active.column + step.columns, 0, widths.length - 1),
    });
  }

  function paste(text: string) {
    const cell = editableCell();
    if (cell) pasteColumn(window, active.row, cell.column, text);
  }

  function groupClass(index: number) {
    const [before, here, after] = [index - 1, index, index + 1].map((at) => rowAt(window, at)?.verdict.group?.id);
    if (here === undefined || (here !== before && here !== after)) return undefined;
    return `grouped ${here === before ? "" : "group-start"} ${here === after ? "" : "group-end"}`;
  }

  return (
    <Grid
      {...events}
      label="Rows"
      rows={window.listed}
      widths={widths}
      pinned={pinned}
      header={(column) => gridColumns[column]?.header ?? { content: "" }}
      cell={(index, column) => {
        const row = rowAt(window, index);
        return row && gridColumns[column]?.cell(row);
      }}
      rowClass={groupClass}
      onEdit={startEdit}
      onPaste={paste}
      editor={editing && <CellEditor edit={editing} onEnd={endEdit} />}
    />
  );
}
