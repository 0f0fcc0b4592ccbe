import { ask } from "../engine/engine.ts";
import { askExtras } from "../engine/extras.ts";
import type { Job, ReadyOptions } from "../engine/types.ts";
import { result } from "../state/check.ts";

/** Makes the ready file of the check that is shown. Only the late module can write Parquet and JSON. */
export async function readyFile(options: ReadyOptions, job: Job): Promise<Blob> {
  const checked = result.value;
  const format = await ask((engine) => engine.readyFormat());
  if (format === "csv" || !checked) return ask((engine) => engine.readyFile(options, job));
  const { texts, stream, stored } = checked;
  const bytes = await ask((engine) => engine.handOver());
  // By now the engine may hold a later check.
  const handed = result.value === checked ? bytes : undefined;
  return askExtras((extras) => extras.readyFile(texts, stream, options, job, stored, handed), job.signal);
}
