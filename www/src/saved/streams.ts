/** The streams that are saved in this browser. */

import type { PastCheck, Stream } from "../engine/types.ts";
import { CHECK_KEY, STREAM_KEY } from "./keys.ts";
import { Store } from "./store.ts";

export const savedStreams = new Store({
  key: STREAM_KEY,
  checkKey: CHECK_KEY,
  member: "stream",
  contentsOf(stream: Partial<Stream> | undefined) {
    if (typeof stream?.name !== "string" || stream.version !== 1) return undefined;
    return { name: stream.name, json: `${JSON.stringify(stream, null, 2)}\n` };
  },
  isWhole: ({ records, dropped, codes }: Partial<PastCheck>) =>
    [records, dropped, ...Object.values(codes ?? [null])].every(Number.isSafeInteger),
});

export const { saved, unreadable, hasSaved } = savedStreams;

export type Saved = (typeof saved.value)[number];
