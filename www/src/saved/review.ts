/** What follows a check when there are saved streams: one is offered, or the one in use has the check recorded. */

import { proxy } from "comlink";
import { ask } from "../engine/engine.ts";
import { askExtras } from "../engine/extras.ts";
import type { Offer, Overview, PastCheck } from "../engine/types.ts";
import { asText, isDownload } from "../engine/unpack.ts";
import type { Result } from "../state/check.ts";
import { change, shown } from "../state/shown.ts";
import { markSaved, openStream, readingOf, type Snapshot } from "../state/snapshot.ts";
import { editStream, streamToKeep } from "../state/stream.ts";
import { messageOf } from "../ui/format.ts";
import { refusal } from "../ui/refusal.ts";
import { type Saved, savedStreams } from "./streams.ts";

/** As far into a file as the engine looks for its header. */
const HEAD_BYTES = 2 << 20;

/** Which saved stream is in use, and which others match the files. */
export interface Review {
  offers: (Offer & { stream: Saved })[];
  inUse: Saved | undefined;
}

const ignoreProgress = () => undefined;

/** Finds the saved stream that the files are being checked with, and those that would fit them. */
export async function review(checked: Snapshot, streams: Saved[], signal: AbortSignal): Promise<Review> {
  const [file] = checked.batch.files;
  const { stream } = checked.setup;
  const [first] = file ? await asText([file], readingOf(checked, file), { signal, onProgress: ignoreProgress }) : [];
  const head = new Uint8Array((await first?.text.slice(0, HEAD_BYTES).arrayBuffer()) ?? []);
  const texts = streams.map(({ json }) => json);
  const { inUse, offers } = await askExtras((extras) => extras.recognise(head, JSON.stringify(stream), texts), signal);
  return {
    inUse: streams[inUse ?? -1],
    offers: offers.flatMap((offer) => {
      const offered = streams[offer.index];
      return offered ? { ...offer, stream: offered } : [];
    }),
  };
}

/** The name that Rowcall gives a ready file, with any number that Rowcall or the browser adds. */
const READY_NAME = /-(ready|repaired)([- ]?\(?\d+\)?)*\.\w+$/;

/** Why a check says nothing of how the stream's source is doing, and so stays out of its history. */
export function whyNotRecorded({ files, earlier, mismatch, original, snapshot }: Result): string | undefined {
  if (mismatch) return "its columns are another table's";
  if (snapshot.batch.edits.size > 0) return "it includes your edits";
  const isGarbled = original.causes.some(({ rule }) => rule === "not-utf8");
  if (isGarbled || original.files.some(({ packing }) => packing.misdecodedUtf8))
    return "the file is read in the wrong encoding";
  if (original.files.some((file) => file.isProblemFile)) return "it includes a problem file";
  if (files.some((file) => isDownload(file) || READY_NAME.test(file.name))) return "it is of a file that Rowcall wrote";
  return earlier && "it is against an earlier load";
}

/** For each batch, the fingerprints that the user removed while it was open. Checking it again must not bring one back. */
const removed = new WeakMap<File[], Set<string>>();

/** Removes one check from a stream's history. */
export function removeFromHistory(stream: Saved, check: PastCheck): void {
  const { files } = shown.value.snapshot.value.batch;
  removed.set(files, new Set(removed.get(files)).add(check.fingerprint));
  savedStreams.deleteCheck(stream.id, check);
}

/** Each check's history up to itself, so that none is recorded twice. */
const recorded = new WeakMap<Overview, PastCheck[]>();

/** Adds the counts for the files as they are to the stream's history, and says how they stand out from earlier ones. */
export function record({ files, original }: Result, stream: Saved, signal?: AbortSignal): Promise<string[]> {
  return askExtras(async (extras) => {
    let checks = recorded.get(original);
    if (!checks) {
      const { records, codes, dropped } = original.summary;
      const fingerprint = await extras.fingerprint(files, proxy(ignoreProgress));
      if (removed.get(files)?.has(fingerprint)) return [];
      checks = savedStreams.recordCheck(stream.id, { time: Date.now(), fingerprint, records, codes, dropped });
      recorded.set(original, checks);
    }
    return extras.alerts(checks);
  }, signal);
}

/** Makes a saved stream the open one. */
export async function openSaved({ id, name, json }: Saved): Promise<void> {
  try {
    change(openStream(await ask((engine) => engine.readStream(new Blob([json]))), id));
  } catch (error) {
    refusal.value = `${name} was not opened. ${messageOf(error)}`;
  }
}

/** Saves the open stream under `name`, as a new one or in place of another. */
export async function saveOpenStream(name: string, replacing?: Saved): Promise<void> {
  const workspace = shown.value;
  const named = { ...streamToKeep.value, name, nameGuessed: false };
  const id = savedStreams.save(await askExtras((extras) => extras.forKeeping(JSON.stringify(named))), replacing);
  // The open stream becomes the saved one, which expects later files to be saved as the open ones are.
  if (shown.value === workspace) editStream({ replace: named });
  workspace.amend(markSaved(id));
}
