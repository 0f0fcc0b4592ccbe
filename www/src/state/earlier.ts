/** The load that the lake object already holds, if the batch is checked against one. */

import { computed } from "@preact/signals";
import type { Change, Job, Stream, TextFile } from "../engine/types.ts";
import { asText } from "../engine/unpack.ts";
import { change, snapshot } from "./shown.ts";
import { type EarlierLoad, setEarlierLoad } from "./snapshot.ts";

export const earlierLoad = computed(() => snapshot.value.check.earlier);

/** The files of the earlier load. Usually there are none. */
export const earlier = computed(() => earlierLoad.value?.files ?? []);

/** What a row can do to an earlier load. */
export const CHANGES: Record<Change, string> = {
  new: "New",
  updated: "Updated",
  stale: "Ignored",
  doubled: "Doubled",
  repaired: "Repaired",
  disappears: "Erased",
};

/** Sets the earlier load, or with no files clears it. */
export function setEarlier(files: File[], kind: EarlierLoad["kind"] = "sent"): void {
  change(setEarlierLoad(files.length > 0 ? { files, kind } : undefined));
}

/** The text of an earlier load. Only a source is read as the stream says: what was sent, or exported, is UTF-8. */
export async function earlierAsText(
  load: EarlierLoad | undefined,
  stream: Stream,
  job: Required<Job>,
): Promise<TextFile[]> {
  if (!load) return [];
  const isSource = load.kind === "source";
  return (await asText(load.files, isSource ? stream.file : undefined, job)).map((text) => ({ ...text, isSource }));
}
