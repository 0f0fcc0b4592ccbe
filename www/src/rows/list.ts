/** Lists of rows, and the part of one that the page holds. */

import { ask } from "../engine/engine.ts";
import type { GridRow, Page, RowPlace } from "../engine/types.ts";
import { differsOnlyInEdits, type Result } from "../state/check.ts";
import { previewedRows, samePlace } from "../state/edits.ts";
import { snapshot } from "../state/shown.ts";
import type { Filter } from "./filter.ts";

/** The rows of one result under one filter. */
export interface List {
  result: Result;
  filter: Filter;
  /** The filter that the user chose, if any. `filter` is another once no row passes this one. */
  chosen: Filter | undefined;
}

/** Some of a list's rows, from `start` on. */
export interface RowWindow extends Page {
  list: List;
  start: number;
}

/** Whether two lists differ only by edits to rows, so that the user should stay where they are. */
export function isSameView(a: List, b: List): boolean {
  const isSameCheck = differsOnlyInEdits(a.result.snapshot, b.result.snapshot);
  return isSameCheck && a.result.version === b.result.version && a.chosen === b.chosen;
}

export async function fetchRows(list: List, start: number, count: number): Promise<RowWindow> {
  return { ...(await ask((engine) => engine.rows(list.result.version, list.filter, start, count))), list, start };
}

/** Where a row is in a list, if it is in it. */
export async function indexIn(list: List, { file, row }: Pick<RowPlace, "file" | "row">): Promise<number | undefined> {
  const index = await ask((engine) => engine.locate(list.result.version, list.filter, file, row));
  const found = index === undefined ? undefined : (await fetchRows(list, index, 1)).rows[0]?.place;
  return found?.file === file && found.row === row ? index : undefined;
}

/** The row at a list's `index`, if the window has it. One that was just edited is shown as it now is. */
export function rowAt(window: RowWindow | undefined, index: number): GridRow | undefined {
  const row = window?.rows[index - window.start];
  if (!row || window.list.result.snapshot.batch.edits === snapshot.value.batch.edits) return row;
  return previewedRows.value.find(({ place }) => samePlace(place, row.place)) ?? row;
}
