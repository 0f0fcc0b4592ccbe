import { useCallback, useMemo, useState } from "preact/hooks";
import { type Cell, Grid } from "../../grid/Grid.tsx";
import { ROW_HEIGHT } from "../../grid/geometry.ts";
import { widthFor } from "../../grid/measure.ts";
import { useTask } from "../../state/useTask.ts";
import { TaskError } from "../../ui/blocks.tsx";

/** Rows are fetched again each time that the view has moved by this many. */
const STEP = 32;

/** A column of the grid. */
export interface Lane<R> {
  width: number;
  header: Cell;
  cell: (row: R) => Cell;
}

/** Some of a list's rows, and the columns to show them in. */
export interface Page<R> {
  listed: number;
  rows: R[];
  lanes: Lane<R>[];
  /** How many of the columns stay at the left. */
  pinned: number;
}

/** A column of plain text, sized from `rows`. */
export function textLane<R>(name: string, rows: R[], text: (row: R) => string, style?: string): Lane<R> {
  const clipped = (content: string): Cell => ({ content: <span class="clip">{content}</span>, title: content });
  return {
    width: widthFor([name, ...rows.map(text)], 320),
    header: { ...clipped(name), class: style },
    cell: (row) => ({ ...clipped(text(row)), class: style }),
  };
}

/** A list that is fetched as it is scrolled. Give it a new `key` for each list. */
export function PagedGrid<R>({
  label,
  fetch,
}: {
  label: string;
  fetch: (start: number, count: number) => Promise<Page<R>>;
}) {
  const [start, setStart] = useState(0);
  const [active, setActive] = useState({ row: 0, column: 0 });
  const onRows = useCallback((top: number) => setStart(Math.max(0, Math.floor(top / STEP) - 1) * STEP), []);
  const count = 3 * STEP + Math.ceil(innerHeight / ROW_HEIGHT);
  const { latest: page, error } = useTask(async () => ({ ...(await fetch(start, count)), start }), [start]);
  // The columns are sized once, from the rows that the list opens on.
  const lanes = useMemo(() => page?.lanes ?? [], [page === undefined]);
  const widths = useMemo(() => lanes.map(({ width }) => width), [lanes]);

  if (!page) return error === undefined ? <p class="soft">Reading the rows…</p> : <TaskError error={error} />;
  return (
    <div class="paged-grid">
      <Grid
        label={label}
        rows={page.listed}
        widths={widths}
        pinned={page.pinned}
        header={(column) => lanes[column]?.header ?? { content: "" }}
        cell={(index, column) => {
          const row = page.rows[index - page.start];
          return row && lanes[column]?.cell(row);
        }}
        active={active}
        onActivate={setActive}
        onRows={onRows}
      />
    </div>
  );
}
