import type { CellFilter, CellTest } from "../../engine/types.ts";
import { count } from "../../ui/format.ts";

/** Lists the rows whose cell passes a test. `label` says which they are. */
export type ShowRows = (cell: CellFilter, label: string) => void;

/** The same, for one column. `what` follows the column's name: `is empty`. */
export type ShowCells = (test: CellTest, what: string) => void;

const LONGEST = 120;

/** A value cut to a length that is cheap to draw. */
export function shorten(value: string): string {
  return value.length > LONGEST ? `${value.slice(0, LONGEST)}…` : value;
}

export function inColumn(column: string, showRows: ShowRows): ShowCells {
  return (test, what) => showRows({ column, test }, `${column} ${what}`);
}

export function showValues(show: ShowCells, values: string[]): void {
  const [first = ""] = values;
  const what = values.length === 1 ? `is “${shorten(first)}”` : `is one of ${count(values.length, "value")}`;
  show({ is: "oneOf", values }, what);
}
