import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Position } from "../grid/Grid.tsx";
import { clamp, ROW_HEIGHT } from "../grid/geometry.ts";
import { result as current, type Result } from "../state/check.ts";
import { useTask } from "../state/useTask.ts";
import { TaskError } from "../ui/blocks.tsx";
import { EditsBar } from "./Edits.tsx";
import { chosenFilter, filter, setFilter } from "./filter.ts";
import { fetchRows, indexIn, isSameView, type List, type RowWindow, rowAt } from "./list.ts";
import { RowDetail } from "./RowDetail.tsx";
import { firstCell, gridElement, RowGrid } from "./RowGrid.tsx";
import { Toolbar } from "./Toolbar.tsx";

/** Rows are fetched again each time that the view has moved by this many. */
const STEP = 16;

/** The longest usual time between the clicks of a double-click, in milliseconds. */
const DOUBLE_CLICK = 500;

/** The start and count of the rows to fetch around a view that starts at `top`. The window bounds the grid's height. */
function around(top: number): [start: number, count: number] {
  const step = Math.floor(top / STEP) * STEP;
  const start = Math.max(0, step - STEP);
  return [start, step + STEP + Math.ceil(innerHeight / ROW_HEIGHT) - start];
}

/** Where the user is in a list. */
interface Place {
  list: List;
  top: number;
  active?: Position;
  /** Set anew by each "Go to row", which also scrolls the page to the grid. */
  jump?: object;
}

/** An edit may add rows to a list or take some out. This is how far that has moved the row that was at `index`. */
async function shiftOf(before: RowWindow | undefined, list: List, index: number): Promise<number> {
  const place = before?.rows[index - before.start]?.place;
  if (!place || before.list === list || !isSameView(before.list, list)) return 0;
  return ((await indexIn(list, place)) ?? index) - index;
}

/** The grid of rows, with its filters above and the active row's findings below. */
export function Rows({ result }: { result: Result }) {
  const list = useMemo(
    (): List => ({ result, filter: filter.value, chosen: chosenFilter.value }),
    [result, filter.value, chosenFilter.value],
  );
  const [remembered, setPlace] = useState<Place | undefined>(undefined);
  const place = remembered && isSameView(remembered.list, list) ? remembered : undefined;
  const move = useCallback(
    (change: Partial<Place>) =>
      setPlace((at) => ({ top: 0, ...(at && isSameView(at.list, list) && at), list, ...change })),
    [list],
  );

  const live = current.value === result;
  const [start, count] = around(place?.top ?? 0);
  const activeRow = place?.active?.row ?? 0;
  const lastShown = useRef<RowWindow | undefined>(undefined);
  async function fetchWindow() {
    const shift = await shiftOf(lastShown.current, list, activeRow);
    return { ...(await fetchRows(list, start, count)), shift };
  }
  const rows = useTask(live && fetchWindow, [list, start, count]);
  const shown = rows.latest;
  const isCurrentView = shown !== undefined && isSameView(shown.list, list);

  // The active cell stays with its row, so that typing never lands in another.
  useLayoutEffect(() => {
    lastShown.current = shown;
    if (!shown || !isCurrentView || !place?.active) return;
    const row = clamp(place.active.row + shown.shift, 0, shown.listed - 1);
    if (row !== place.active.row) move({ active: { ...place.active, row } });
  }, [shown]);

  // The first list of each view. The grid keeps its focus and its column widths for as long as this stays.
  const view = useRef<{ list: List; initial: Position } | undefined>(undefined);
  if (shown && !(view.current && isSameView(view.current.list, shown.list))) {
    view.current = { list: shown.list, initial: firstCell(shown) };
  }

  const onRows = useCallback((top: number) => isCurrentView && move({ top }), [move, isCurrentView]);

  // The active row's findings are brought into view, but not between the two clicks of a double-click.
  const chosenCell = place?.jump ? undefined : place?.active;
  useEffect(() => {
    if (!chosenCell) return;
    const reveal = () => {
      const hasFocus = document.activeElement === gridElement();
      if (hasFocus) document.getElementById("selected-row")?.scrollIntoView({ block: "nearest" });
    };
    const timer = setTimeout(reveal, DOUBLE_CLICK);
    return () => clearTimeout(timer);
  }, [chosenCell]);

  const jump = isCurrentView && place?.jump;
  useEffect(() => {
    if (!jump) return;
    gridElement()?.focus({ preventScroll: true });
    gridElement()?.scrollIntoView({ block: "nearest" });
  }, [jump]);

  /** Shows a row by its number, among all rows if the filter leaves it out. Says whether there is such a row. */
  async function goTo(file: number, number: number): Promise<boolean> {
    for (const within of [list.filter, {}]) {
      const target = { result, filter: within, chosen: within };
      const row = await indexIn(target, { file, row: number });
      if (row === undefined) continue;
      setFilter(within);
      setPlace({ list: target, top: row, active: { row, column: 0 }, jump: {} });
      return true;
    }
    return false;
  }

  // The active row may have been scrolled out of the window.
  const detail = useTask(live && (() => fetchRows(list, activeRow, 1)), [list, activeRow]).latest;
  const row = rowAt(shown, activeRow) ?? (detail?.list === shown?.list ? detail?.rows[0] : undefined);
  return (
    <>
      <Toolbar overview={result.overview} page={shown} onGoTo={live ? goTo : undefined} />
      {rows.error !== undefined && (
        <div class="no-rows">
          <TaskError error={rows.error} />
        </div>
      )}
      {shown?.listed === 0 && <p class="no-rows soft">No row matches.</p>}
      {shown && view.current && shown.listed > 0 && (
        <RowGrid
          key={view.current.list}
          window={shown}
          active={(isCurrentView && place?.active) || view.current.initial}
          onActivate={(active) => move({ active, jump: undefined })}
          onRows={onRows}
        />
      )}
      <EditsBar />
      {row && shown && <RowDetail row={row} result={shown.list.result} />}
    </>
  );
}
