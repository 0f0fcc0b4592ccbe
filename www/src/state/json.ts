import { lastResult } from "./check.ts";

/** Whether a file of the batch is JSON. The cells of its records can be edited, but not their text. */
export function isJson(file: number): boolean {
  return Boolean(lastResult.value?.overview.files[file]?.packing.typed?.json);
}
