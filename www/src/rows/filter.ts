/** Which rows the grid lists. The summary and the causes set this too. */

import { computed, signal } from "@preact/signals";
import type { Cause, CellFilter, Notice, Overview, RowFilter } from "../engine/types.ts";
import { files, lastResult } from "../state/check.ts";

/** `cellLabel` puts `cell` into words. */
export type Filter = RowFilter & { cellLabel?: string };

const chosen = signal<{ files: File[]; filter: Filter } | undefined>(undefined);

/** The filter that the user chose for these files, if any. */
export const chosenFilter = computed(() => (chosen.value?.files === files.value ? chosen.value.filter : undefined));

/** Which view of the file is open under the causes. */
export const tab = signal<"rows" | "columns">("rows");

/** Whether a notice takes the place of its rows' cause, so that it has rows to list. */
export const standsForRows = ({ rule }: Notice): boolean => rule === "multiline-value";

/** All that has rows to list. */
export function rowCauses({ causes, notices }: Overview): (Cause | Notice)[] {
  return [...causes, ...notices.filter(standsForRows)];
}

/** Whether the result still has what a filter asks for. A fix may have removed it. */
function applies(wanted: Filter, overview: Overview): boolean {
  const { columns, summary, earlier } = overview;
  const { rule, field, code, outcome, flagged, problems, change, cell } = wanted;
  if (cell && !columns.some(({ name }) => name === cell.column)) return false;
  if (change && !earlier) return false;
  if (problems && summary.loads === summary.records) return false;
  if ((code && !summary.codes[code]) || (outcome && summary[outcome] === 0)) return false;
  if (!rule && !field && !flagged) return true;
  return rowCauses(overview).some((cause) => (!rule || cause.rule === rule) && (!field || cause.field === field));
}

/** The user's filter, or else the problem rows, the rows with warnings, or all rows: the first that has any. */
export const filter = computed((): Filter => {
  const overview = lastResult.value?.overview;
  if (!overview) return {};
  const own = chosenFilter.value ? [chosenFilter.value] : [];
  return [...own, { problems: true }, { flagged: true }].find((wanted) => applies(wanted, overview)) ?? {};
});

/** Lists the rows that match, or with no filter goes back to the usual list. */
export function setFilter(next: Filter | undefined): void {
  chosen.value = next && { files: files.value, filter: next };
  tab.value = "rows";
}

/** Filters from further up the page, and so brings the rows into view as well. */
export function showRows(next: Filter | undefined): void {
  setFilter(next);
  document.getElementById("details")?.scrollIntoView({ block: "nearest" });
}

/** Lists the rows with some value, as from a column's profile. */
export function showCells(cell: CellFilter, cellLabel: string): void {
  showRows({ cell, cellLabel });
}
