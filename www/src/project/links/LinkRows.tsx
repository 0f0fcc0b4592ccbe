import type { GridRow } from "../../engine/types.ts";
import { valueCell } from "../../rows/RowGrid.tsx";
import { figure } from "../../ui/format.ts";
import { askProject } from "../state/worker.ts";
import type { LinkRowKind } from "../types.ts";
import { type Page, PagedGrid, textLane } from "./PagedGrid.tsx";

interface Props {
  link: number;
  kind: LinkRowKind;
  fixed: boolean;
  label: string;
  /** Whether the rows come from more than one file. */
  namesFiles: boolean;
}

/** One of a link's lists of rows, with the link's field first. */
export function LinkRows({ label, namesFiles, ...query }: Props) {
  async function fetch(start: number, count: number): Promise<Page<GridRow>> {
    const { columns, field, listed, rows } = await askProject((extras) => extras.linkRows(query, start, count));
    const values = columns.map((column, index) => ({
      ...textLane(column.name, rows, ({ cells }) => cells[index] ?? ""),
      cell: (row: GridRow) => valueCell(row, column, index),
    }));
    const leading = [
      ...(namesFiles ? [textLane("File", rows, ({ verdict }) => verdict.file)] : []),
      { ...textLane("Row", rows, ({ verdict }) => figure(verdict.row), "numeric row-number"), width: 84 },
      ...values.splice(field, 1),
    ];
    const why = ({ verdict: { findings } }: GridRow) =>
      (findings.find(({ severity }) => severity !== "warning") ?? findings[0])?.message ?? "";
    const reason = query.kind === "lostParents" ? [textLane("Reason", rows, why, "reason")] : [];
    return { listed, rows, lanes: [...leading, ...reason, ...values], pinned: leading.length };
  }
  return <PagedGrid label={label} fetch={fetch} />;
}
