/** The part of projects that is in the first load. It decides when to fetch the rest. */

import { computed } from "@preact/signals";
import { describesStream } from "../definitions/read.ts";
import { storedKeys } from "../saved/keys.ts";
import { lazy } from "../ui/lazy.ts";
import { report } from "../ui/refusal.ts";
import { FRAGMENT, PROJECT_KEY, SESSION_KEY } from "./keys.ts";
import { isInFolder, mayBeProjectFile, mayHaveParts } from "./sniff.ts";

const projects = lazy(() => import("./project.ts"));

/** The latest drop. A later one cancels it, unless it was made on an open project. */
let drop: AbortController | undefined;

async function mayBeProject(files: File[]): Promise<boolean> {
  const tables = files.filter((file) => !describesStream(file));
  if (tables.length > 1 || files.some(isInFolder) || files.some(mayHaveParts)) return true;
  return (await Promise.all(files.map(mayBeProjectFile))).includes(true);
}

/** Opens files as a project, or adds them to the open one. False leaves them to be opened as one stream's batch. */
export async function takeAsProject(files: File[]): Promise<boolean> {
  if (files.length === 0) return false;
  drop?.abort();
  drop = new AbortController();
  const { signal } = drop;
  try {
    if (!projects.loaded.value?.isOpen.value && !(await mayBeProject(files))) return signal.aborted;
    return (await (await projects.load()).takeFiles(files, signal)) || signal.aborted;
  } catch (error) {
    if (!signal.aborted) report(error);
    return true;
  }
}

export const showsOverview = computed(() => projects.loaded.value?.showsOverview.value ?? false);

export function ProjectOverview() {
  const late = projects.loaded.value;
  return late ? <late.Overview /> : null;
}

/** In the top bar: the project's name, which leads back to its overview. */
export function ProjectBar() {
  const late = projects.loaded.value;
  return late ? <late.Bar /> : null;
}

/** Above a stream's results: what its project has to say of it. */
export function ProjectNotes() {
  const late = projects.loaded.value;
  return late ? <late.StreamNotes /> : null;
}

function followLink(): boolean {
  if (!location.hash.startsWith(FRAGMENT)) return false;
  const code = location.hash.slice(FRAGMENT.length);
  projects.use(({ openLink }) => openLink(code));
  return true;
}

function storedSession(): string | null {
  try {
    return sessionStorage.getItem(SESSION_KEY);
  } catch {
    return null;
  }
}

/** Opens the project of a link or of this tab's last load, and notices saved projects. */
export function startProjects(): void {
  const loadIfSaved = () => storedKeys(PROJECT_KEY).length > 0 && projects.use();
  addEventListener("storage", loadIfSaved);
  addEventListener("hashchange", followLink);
  loadIfSaved();
  const session = storedSession();
  // Any other link in the address is newer than the session.
  if (!followLink() && session && !location.hash.includes("=")) {
    projects.use(({ restoreSession }) => restoreSession(session));
  }
}
