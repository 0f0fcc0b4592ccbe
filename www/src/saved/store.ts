/**
 * Saved streams and their checks, in the browser's local storage.
 *
 * Each stream and each check has a key of its own and is written whole, so two tabs never write over each other's
 * work, and a write that fails changes nothing. What this release cannot read, it neither changes nor removes.
 */

import { computed, signal } from "@preact/signals";
import type { PastCheck, Stream } from "../engine/types.ts";
import { CHECK_KEY, readRecord, STREAM_KEY, storedKeys, writeRecord } from "./keys.ts";

/** How many of a stream's checks are kept. */
export const MAX_CHECKS = 50;

/** A stream in this browser. */
export interface Saved {
  id: string;
  name: string;
  savedAt: number;
  /** Its stream file, which the engine has not validated yet. */
  json: string;
  /** Oldest first. */
  checks: PastCheck[];
}

const checkKey = (id: string, fingerprint = "") => `${CHECK_KEY}${id}:${fingerprint}`;

function checksOf(id: string): PastCheck[] {
  const isValid = (check: Partial<PastCheck> | undefined): check is PastCheck =>
    typeof check?.fingerprint === "string" &&
    [check.time, check.records, check.dropped, ...Object.values(check.codes ?? [null])].every(Number.isSafeInteger);
  return storedKeys(checkKey(id))
    .map(readRecord<PastCheck>)
    .filter(isValid)
    .sort((a, b) => a.time - b.time);
}

function readSaved(key: string): Saved | undefined {
  const { savedAt, stream } = readRecord<{ savedAt: number; stream: Stream }>(key) ?? {};
  if (typeof savedAt !== "number" || typeof stream?.name !== "string" || stream.version !== 1) return undefined;
  const id = key.slice(STREAM_KEY.length);
  return { id, name: stream.name, savedAt, json: `${JSON.stringify(stream, null, 2)}\n`, checks: checksOf(id) };
}

const readAll = () => storedKeys(STREAM_KEY).map(readSaved);
const stored = signal(readAll());

function refresh(): void {
  stored.value = readAll();
}

addEventListener("storage", refresh);

/** The saved streams, by name. */
export const saved = computed(() =>
  stored.value.filter((one) => one !== undefined).sort((a, b) => a.name.localeCompare(b.name) || a.savedAt - b.savedAt),
);
/** How many more there are, which are damaged or from a newer release. */
export const unreadable = computed(() => stored.value.length - saved.value.length);
export const hasSaved = computed(() => stored.value.length > 0);

/** Saves a stream file as a new stream, or in place of one whose history it takes over. Gives its id. */
export function saveStream(json: string, replacing?: Saved): string {
  try {
    if (replacing && readSaved(STREAM_KEY + replacing.id)?.json !== replacing.json) {
      throw new Error("Another tab has just changed the one that it would replace.");
    }
    const id = replacing?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    writeRecord(STREAM_KEY + id, { savedAt: Date.now(), stream: JSON.parse(json) });
    return id;
  } finally {
    refresh();
  }
}

/** Removes a stream and its history. */
export function deleteStream({ id }: Saved): void {
  for (const key of [STREAM_KEY + id, ...storedKeys(checkKey(id))]) if (readRecord(key)) localStorage.removeItem(key);
  refresh();
}

/** Removes one check from a stream's history. */
export function deleteCheck({ id }: Saved, { fingerprint }: PastCheck): void {
  localStorage.removeItem(checkKey(id, fingerprint));
  refresh();
}

/** Adds a check to a stream's history, and gives that history. Files that are in it already keep their first time. */
export function recordCheck({ id }: Saved, check: PastCheck): PastCheck[] {
  const time = checksOf(id).find(({ fingerprint }) => fingerprint === check.fingerprint)?.time ?? check.time;
  // Another tab may have deleted the stream while the files were being read.
  if (readRecord(STREAM_KEY + id)) writeRecord(checkKey(id, check.fingerprint), { ...check, time });
  for (const old of checksOf(id).slice(0, -MAX_CHECKS)) localStorage.removeItem(checkKey(id, old.fingerprint));
  refresh();
  return checksOf(id);
}
