import { useCallback, useMemo, useState } from "preact/hooks";
import { ask } from "../engine/engine.ts";
import type { Filter, Page } from "../engine/types.ts";
import type { Position } from "../grid/Grid.tsx";
import { ROW_HEIGHT } from "../grid/geometry.ts";
import { result as current, type Result } from "../state/check.ts";
import { useTask } from "../state/useTask.ts";
import { TaskError } from "../ui/blocks.tsx";
import { filter, setFilter } from "./filter.ts";
import { RowDetail } from "./RowDetail.tsx";
import { firstCell, RowGrid } from "./RowGrid.tsx";
import { Toolbar } from "./Toolbar.tsx";

/** Rows are fetched again each time that the view has moved by this many. */
const STEP = 16;

/** The start and count of the rows to fetch around a view that starts at `top`. The window bounds the grid's height. */
function around(top: number): [start: number, count: number] {
  const step = Math.floor(top / STEP) * STEP;
  const start = Math.max(0, step - STEP);
  return [start, step + STEP + Math.ceil(innerHeight / ROW_HEIGHT) - start];
}

/** The rows of one result under one filter. */
export interface List {
  result: Result;
  filter: Filter;
}

/** Where the user is in a list. */
interface Place extends List {
  top: number;
  active?: Position;
}

/** Some of a list's rows, from `start` on. */
export interface RowWindow extends Page {
  list: List;
  start: number;
}

async function fetchRows(list: List, start: number, count: number): Promise<RowWindow> {
  return { ...(await ask((engine) => engine.rows(list.result.version, list.filter, start, count))), list, start };
}

/** The grid of rows, with its filters above and the active row's findings below. */
export function Rows({ result }: { result: Result }) {
  const list = useMemo(() => ({ result, filter: filter.value }), [result, filter.value]);
  const [remembered, setPlace] = useState<Place | undefined>(undefined);
  const isIn = useCallback((at?: Place) => at?.result === list.result && at.filter === list.filter, [list]);
  const place = isIn(remembered) ? remembered : undefined;
  const move = useCallback(
    (change: Partial<Place>) => setPlace((at) => ({ top: 0, ...(isIn(at) && at), ...list, ...change })),
    [list, isIn],
  );

  const live = current.value === result;
  const [start, count] = around(place?.top ?? 0);
  const rows = useTask(live && (() => fetchRows(list, start, count)), [list, start, count]);
  const shown = rows.latest;

  const activeRow = place?.active?.row ?? 0;
  const detail = useTask(live && (() => fetchRows(list, activeRow, 1)), [list, activeRow]).latest;
  // One position for the life of a list, since the grid scrolls to each new one.
  const initial = useMemo(() => shown && firstCell(shown), [shown?.list]);

  const onRows = useCallback((top: number) => shown?.list === list && move({ top }), [move, list, shown?.list]);

  /** Shows a row by its number, among all rows if the filter leaves it out. Says whether there is such a row. */
  async function goTo(file: number, number: number): Promise<boolean> {
    for (const within of [list.filter, {}]) {
      const row = await ask((engine) => engine.locate(result.version, within, file, number));
      if (row === undefined) continue;
      const found = (await fetchRows({ result, filter: within }, row, 1)).rows[0]?.verdict;
      if (found?.row !== number || found.file !== result.overview.files[file]?.name) continue;
      setFilter(within);
      setPlace({ result, filter: within, top: row, active: { row, column: 0 } });
      return true;
    }
    return false;
  }

  const [row] = detail && detail.list === shown?.list ? detail.rows : [];
  return (
    <>
      <Toolbar overview={result.overview} page={shown} onGoTo={live ? goTo : undefined} />
      {rows.error !== undefined && (
        <div class="no-rows">
          <TaskError error={rows.error} />
        </div>
      )}
      {shown?.listed === 0 && <p class="no-rows soft">No row matches.</p>}
      {shown && initial && shown.listed > 0 && (
        <RowGrid
          key={shown.list}
          window={shown}
          active={(shown.list === list && place?.active) || initial}
          onActivate={(active) => {
            move({ active });
            document.getElementById("selected-row")?.scrollIntoView({ block: "nearest" });
          }}
          onRows={onRows}
        />
      )}
      {row && detail && <RowDetail row={row} result={detail.list.result} />}
    </>
  );
}
