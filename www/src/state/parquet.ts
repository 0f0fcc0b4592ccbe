import { computed } from "@preact/signals";
import { lastResult } from "./check.ts";

/** Whether the open files are Parquet. Their rows can be left out, but no value can be changed. */
export const isParquet = computed(
  () => lastResult.value?.overview.files.some(({ packing }) => packing.typed?.format === "parquet") ?? false,
);

/** What to say in place of an edit or a merge. */
export const PARQUET_IS_FIXED =
  "Rowcall does not change the values in a Parquet file. Correct them at the source, or with a formula field.";
