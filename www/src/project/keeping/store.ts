/**
 * Saved projects and their checks, in the browser's local storage.
 *
 * As with saved streams, each project and each check has a key of its own and is written whole, and what this release
 * cannot read it neither changes nor removes.
 */

import { computed, signal } from "@preact/signals";
import { readRecord, storedKeys, writeRecord } from "../../saved/keys.ts";
import { CHECK_KEY, PROJECT_KEY } from "../keys.ts";
import type { PastProjectCheck, Project } from "../types.ts";

/** How many of a project's checks are kept. */
export const MAX_CHECKS = 50;

/** A project in this browser. */
export interface Saved {
  id: string;
  name: string;
  savedAt: number;
  streams: number;
  /** Its project file, which the engine has not validated yet. */
  json: string;
  /** Oldest first. */
  checks: PastProjectCheck[];
}

const checkKey = (id: string, fingerprint = "") => `${CHECK_KEY}${id}:${fingerprint}`;

function isWhole(check: Partial<PastProjectCheck> | undefined): check is PastProjectCheck {
  const { fingerprint, time, streams, links } = check ?? {};
  if (typeof fingerprint !== "string" || !Array.isArray(streams) || !Array.isArray(links)) return false;
  const counts = [...streams.map((it) => it?.check?.records), ...links.map((it) => it?.unmatched)];
  return [time, ...counts].every(Number.isSafeInteger);
}

function checksOf(id: string): PastProjectCheck[] {
  return storedKeys(checkKey(id))
    .map((key) => readRecord<{ check: PastProjectCheck }>(key)?.check)
    .filter(isWhole)
    .sort((a, b) => a.time - b.time);
}

function readSaved(key: string): Saved | undefined {
  const { savedAt, project } = readRecord<{ savedAt: number; project: Project }>(key) ?? {};
  if (typeof savedAt !== "number" || typeof project?.name !== "string" || !Array.isArray(project.streams))
    return undefined;
  const [id, json] = [key.slice(PROJECT_KEY.length), JSON.stringify(project)];
  return { id, name: project.name, savedAt, streams: project.streams.length, json, checks: checksOf(id) };
}

const readAll = () => storedKeys(PROJECT_KEY).map(readSaved);
const stored = signal(readAll());

function refresh(): void {
  stored.value = readAll();
}

addEventListener("storage", refresh);

/** The saved projects, by name. */
export const saved = computed(() =>
  stored.value.filter((one) => one !== undefined).sort((a, b) => a.name.localeCompare(b.name) || a.savedAt - b.savedAt),
);
/** How many more there are, which are damaged or from a newer release. */
export const unreadable = computed(() => stored.value.length - saved.value.length);
export const hasSaved = computed(() => stored.value.length > 0);

/** Saves a project file as a new project, or in place of one whose history it takes over. Gives its id. */
export function saveProject(json: string, replacing?: Saved): string {
  try {
    if (replacing && readSaved(PROJECT_KEY + replacing.id)?.json !== replacing.json) {
      throw new Error("Another tab has just changed the one that it would replace.");
    }
    const id = replacing?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    writeRecord(PROJECT_KEY + id, { savedAt: Date.now(), project: JSON.parse(json) });
    return id;
  } finally {
    refresh();
  }
}

/** Removes a project and its history. */
export function deleteProject({ id }: Saved): void {
  for (const key of [PROJECT_KEY + id, ...storedKeys(checkKey(id))]) if (readRecord(key)) localStorage.removeItem(key);
  refresh();
}

/** Removes one check from a project's history. */
export function deleteCheck({ id }: Saved, { fingerprint }: PastProjectCheck): void {
  localStorage.removeItem(checkKey(id, fingerprint));
  refresh();
}

/** Adds a check to a project's history, and gives the history up to it. Files that are in it keep their first time. */
export function recordCheck(id: string, check: PastProjectCheck): PastProjectCheck[] {
  const time = checksOf(id).find(({ fingerprint }) => fingerprint === check.fingerprint)?.time ?? check.time;
  // Another tab may have deleted the project while the files were being read.
  if (readRecord(PROJECT_KEY + id)) writeRecord(checkKey(id, check.fingerprint), { check: { ...check, time } });
  for (const old of checksOf(id).slice(0, -MAX_CHECKS)) localStorage.removeItem(checkKey(id, old.fingerprint));
  refresh();
  return checksOf(id).filter((other) => other.time <= time);
}
