/** Keeps the project over a reload, in this tab's session storage. No row is stored, so the files must be dropped again. */

import { effect } from "@preact/signals";
import { messageOf } from "../../ui/format.ts";
import { refusal } from "../../ui/refusal.ts";
import { SESSION_KEY } from "../keys.ts";
import { openProject, whileOpening } from "../state/drop.ts";
import { type Step, step } from "../state/history.ts";
import { askProject, type Edits, NO_FILES } from "../state/worker.ts";

const VERSION = 1;

interface Stored extends Pick<Step, "origin" | "savedAs"> {
  version: number;
  /** The project file. */
  project: string;
}

/** Opens the project that this tab had before it was reloaded. */
export async function restoreSession(text: string): Promise<void> {
  try {
    const { version, project: file, origin, savedAs }: Stored = JSON.parse(text);
    if (version !== VERSION) return;
    await whileOpening(async ({ signal }) => {
      const project = await askProject((extras) => extras.readProject(file, []));
      signal.throwIfAborted();
      openProject({ project, files: NO_FILES, origin: origin?.kind === "link" ? origin : { kind: "reload" }, savedAs });
    });
  } catch (error) {
    forget();
    refusal.value = `The project that was open could not be restored. ${messageOf(error)}`;
  }
}

function forget(): void {
  try {
    sessionStorage.removeItem(SESSION_KEY);
  } catch {
    // Storage that is blocked holds nothing.
  }
}

async function store({ project, origin, savedAs }: Step, signal: AbortSignal): Promise<void> {
  const file = await askProject((extras) => extras.projectForKeeping(project));
  const stored: Stored = { version: VERSION, project: file, origin, savedAs };
  if (!signal.aborted) sessionStorage.setItem(SESSION_KEY, JSON.stringify(stored));
}

const downloaded = new WeakSet<Edits>();

/** Notes that ready files with these edits have been saved. No edit is ever stored. */
export function noteDownloaded(edits: Edits): void {
  downloaded.add(edits);
}

addEventListener("beforeunload", (event) => {
  const edits = step.value?.edits;
  if (edits?.size && !downloaded.has(edits)) event.preventDefault();
});

let wasOpen = false;

effect(() => {
  const open = step.value;
  if (!open) return wasOpen ? forget() : undefined;
  wasOpen = true;
  const current = new AbortController();
  const { signal } = current;
  store(open, signal).catch(() => {
    if (signal.aborted) return;
    forget();
    // This project would be lost, so the browser asks before it leaves the page.
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  });
  return () => current.abort();
});
