// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place rows and cells that come and go
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active cell

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp, edgesOf, ROW_HEIGHT, range, reveal } from "./geometry.ts";
import { useViewport } from "./useViewport.ts";
import "./grid.css";

/** A cell's place, counted from 0 and without the header. */
export interface Position {
  row: number;
  column: number;
}

/** What a cell shows. */
export interface Cell {
  content: ComponentChildren;
  class?: string;
  tone?: string;
  title?: string;
}

interface Props {
  label: string;
  rows: number;
  widths: readonly number[];
  /** How many columns stay at the left, as far as the grid's width allows. */
  pinned: number;
  header: (column: number) => Cell;
  /** Undefined while the row is still on its way. */
  cell: (row: number, column: number) => Cell | undefined;
  rowClass?: (row: number) => string | undefined;
  /** Each new position is scrolled into view. */
  active: Position;
  onActivate: (position: Position) => void;
  /** Told which rows are in view, from `start` up to `end`. */
  onRows: (start: number, end: number) => void;
  /** The user wants to edit the active cell. `typed` replaces its value, and is empty for the Delete key. */
  onEdit?: (typed?: string) => void;
  onPaste?: (text: string) => void;
  /** Drawn over the active cell. */
  editor?: ComponentChildren;
}

/** The most of the grid's width that pinned columns may take. */
const PINNED_SHARE = 0.6;

function moved({ row, column }: Position, event: KeyboardEvent, page: number): Position | undefined {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, Position> = {
    ArrowUp: { row: row - step, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: row - page, column },
    PageDown: { row: row + page, column },
    Home: { row: far ? 0 : row, column: 0 },
    End: { row: far ? Infinity : row, column: Infinity },
  };
  return moves[event.key];
}

/** The edit that a key starts, if it starts one. AltGr, which types a character, counts as Ctrl and Alt together. */
function editFor({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): { typed?: string } | undefined {
  if (metaKey || (ctrlKey && !altKey)) return undefined;
  if (key === "Enter" || key === "F2") return {};
  if (key === "Delete" || key === "Backspace") return { typed: "" };
  return [...key].length === 1 && key !== " " ? { typed: key } : undefined;
}

/** The least width of the editor, in pixels. */
const EDITOR_WIDTH = 140;

/** A grid that draws only the rows and columns in view, with a spreadsheet's keys. */
export function Grid(props: Props) {
  const { label, rows, widths, pinned, header, cell, rowClass, active, onActivate, onRows, onEdit, onPaste, editor } =
    props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller, rows);
  const edges = useMemo(() => edgesOf(widths), [widths]);
  const edge = (column: number) => edges[column] ?? 0;

  const fixed = range(0, pinned).filter((column) => edge(column + 1) <= view.width * PINNED_SHARE);
  const fixedWidth = edge(fixed.length);
  const scrolled = range(fixed.length, widths.length).filter(
    (column) => edge(column + 1) > view.left + fixedWidth && edge(column) < view.left + view.width,
  );
  const columns = [...fixed, ...scrolled];
  const start = Math.floor(view.top / ROW_HEIGHT);
  const end = Math.min(rows, Math.ceil((view.top + view.height) / ROW_HEIGHT));

  useEffect(() => onRows(start, end), [onRows, start, end]);

  function revealActive() {
    const element = scroller.current;
    if (!element || view.width === 0) return;
    view.scrollTo(reveal(view.top, view.height, active.row * ROW_HEIGHT, (active.row + 1) * ROW_HEIGHT));
    if (active.column < fixed.length) return;
    const [from, to] = [edge(active.column) - fixedWidth, edge(active.column + 1)];
    element.scrollLeft = reveal(element.scrollLeft, view.width, from, to);
  }

  // Only a new position is followed: scrolling must not drag the view back to the cell.
  useLayoutEffect(revealActive, [active, view.width === 0]);

  // A browser sends a paste to where the selection is, which need not be the element with the focus.
  useLayoutEffect(() => {
    function paste(event: ClipboardEvent) {
      const text = event.clipboardData?.getData("text/plain");
      if (!onPaste || !text || document.activeElement !== scroller.current) return;
      event.preventDefault();
      onPaste(text);
    }
    addEventListener("paste", paste, true);
    return () => removeEventListener("paste", paste, true);
  }, [onPaste]);

  function edit(typed?: string) {
    revealActive();
    onEdit?.(typed);
  }

  function onKeyDown(event: KeyboardEvent) {
    const editing = onEdit && editFor(event);
    if (editing) {
      event.preventDefault();
      return edit(editing.typed);
    }
    const to = moved(active, event, Math.floor(view.height / ROW_HEIGHT));
    if (!to || event.altKey) return;
    event.preventDefault();
    onActivate({ row: clamp(to.row, 0, rows - 1), column: clamp(to.column, 0, widths.length - 1) });
  }

  function draw(row: number | undefined, column: number, shown: Cell | undefined) {
    const isActive = row === active.row && column === active.column;
    const isFixed = column < fixed.length;
    const place = { [isFixed ? "left" : "--left"]: `${edge(column)}px`, width: `${widths[column]}px` };
    return (
      // biome-ignore lint/a11y: the role is one of two, and the grid handles the keys
      <div
        key={column}
        id={isActive ? id : undefined}
        role={row === undefined ? "columnheader" : "gridcell"}
        aria-colindex={column + 1}
        class={["grid-cell", isFixed && "pinned", isActive && "active", shown?.class].filter(Boolean).join(" ")}
        data-tone={shown?.tone}
        title={shown?.title}
        style={place}
        onClick={row === undefined ? undefined : () => onActivate({ row, column })}
        onDblClick={isActive ? () => edit() : undefined}
      >
        {shown?.content}
      </div>
    );
  }

  const activeIsDrawn = active.row >= start && active.row < end && columns.includes(active.column);
  const editorWidth = Math.max(widths[active.column] ?? 0, EDITOR_WIDTH);
  const editorPlace = {
    top: `${(active.row + 1) * ROW_HEIGHT - view.top}px`,
    left: `${Math.min(edge(active.column) - view.left, view.width - editorWidth)}px`,
    width: `${editorWidth}px`,
    height: `${ROW_HEIGHT}px`,
  };
  return (
    <div class="grid-frame">
      <div
        ref={scroller}
        class="grid"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-readonly={!onEdit}
        aria-rowcount={rows + 1}
        aria-colcount={widths.length}
        aria-activedescendant={activeIsDrawn ? id : undefined}
        style={{ "--row": `${ROW_HEIGHT}px` }}
        onScroll={view.onScroll}
        onWheel={view.onWheel}
        onKeyDown={onKeyDown}
      >
        <div
          class="grid-track"
          style={{ width: `${edge(widths.length)}px`, height: `${view.track.height + ROW_HEIGHT}px` }}
        >
          <div class="grid-window" style={{ height: `${Math.min(view.height, view.track.height) + ROW_HEIGHT}px` }}>
            <div class="grid-row grid-header" role="row" aria-rowindex={1}>
              {columns.map((column) => draw(undefined, column, header(column)))}
            </div>
            {range(start, end).map((row) => (
              <div
                key={row}
                role="row"
                class={`grid-row ${rowClass?.(row) ?? ""}`}
                aria-rowindex={row + 2}
                aria-selected={row === active.row}
                style={{ top: `${(row + 1) * ROW_HEIGHT - view.top}px` }}
              >
                {columns.map((column) => draw(row, column, cell(row, column)))}
              </div>
            ))}
          </div>
        </div>
      </div>
      {editor && (
        <div class="grid-editor" style={editorPlace}>
          {editor}
        </div>
      )}
    </div>
  );
}
