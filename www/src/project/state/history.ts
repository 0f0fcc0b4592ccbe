/** The open project with its files, and the one undo history that its overview and its streams share. */

import { batch, computed, signal } from "@preact/signals";
import type { Contents, Job } from "../../engine/types.ts";
import { showRefusedEdit } from "../../state/stream.ts";
import { hideToast, showToast } from "../../ui/Toast.tsx";
import type { Project, ProjectEdit } from "../types.ts";
import { askProject, type Edits, type Files, locate } from "./worker.ts";

/** Where a project came from, if that needs saying. */
export type Origin =
  | ({ kind: "link" } & Pick<Contents, "rewrites" | "assumptions" | "rules">)
  | { kind: "import"; notes: string[] }
  | { kind: "guess" | "reload" };

/** All that the user has given for a project. */
export interface Step {
  project: Project;
  files: Files;
  edits: Edits;
  origin?: Origin;
  /** The id of the saved project that it is. Any change to the project clears this. */
  savedAs?: string;
}

interface History {
  past: Step[];
  present: Step | undefined;
  future: Step[];
}

const UNDO_STEPS = 100;
const CLOSED: History = { past: [], present: undefined, future: [] };

const history = signal(CLOSED);

export const step = computed(() => history.value.present);
export const isOpen = computed(() => step.value !== undefined);
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** The changes that have been asked for and not yet made, oldest first. */
const waiting = signal<AbortController[]>([]);
export const isChanging = computed(() => waiting.value.length > 0);
export const progress = signal({ label: "", done: 0 });

let queue: Promise<unknown> = Promise.resolve();

/** A job that shows its progress under `label`. */
export function jobFor(label: string, signal: AbortSignal): Required<Job> {
  progress.value = { label, done: 0 };
  return { signal, onProgress: (done) => (progress.value = { label, done }) };
}

/** Runs `work` after the changes that were asked for before it, so that each starts from the result of the last. */
export function enqueue<R>(label: string, work: (job: Required<Job>) => Promise<R> | R): Promise<R> {
  const controller = new AbortController();
  waiting.value = [...waiting.value, controller];
  const result = queue
    .then(() => {
      controller.signal.throwIfAborted();
      return work(jobFor(label, controller.signal));
    })
    .finally(() => {
      controller.abort();
      waiting.value = waiting.value.filter((other) => other !== controller);
    });
  queue = result.catch(() => undefined);
  return result;
}

export function cancelChanges(): void {
  for (const controller of waiting.value) controller.abort();
}

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}

/** Makes `next` the present, as one step to undo. */
export function commit(next: Step): void {
  const { past, present } = history.peek();
  history.value = { past: present ? [...past, present].slice(-UNDO_STEPS) : past, present: next, future: [] };
}

/** Changes the present without adding a step. */
export function amend(change: Partial<Step>): void {
  const { present, ...rest } = history.peek();
  if (present) history.value = { ...rest, present: { ...present, ...change } };
}

/** `from` with another project. */
export function withProject(from: Step, project: Project): Step {
  return JSON.stringify(project) === JSON.stringify(from.project) ? from : { ...from, project, savedAs: undefined };
}

/** `from` with other files. Edits find their rows by position, so a file that is replaced loses its own. */
export function withFiles(from: Step, files: Files): Step {
  const kept = [...from.edits].filter(([table]) => locate(files, table)?.file === locate(from.files, table)?.file);
  return { ...from, files, edits: kept.length === from.edits.size ? from.edits : new Map(kept) };
}

/** Makes a change as one step to undo, or tells the user why not. Says which. */
export function change(label: string, work: (from: Step, job: Required<Job>) => Promise<Step>): Promise<boolean> {
  return enqueue(label, async (job) => {
    const from = step.peek();
    if (!from) return false;
    const next = await work(from, job);
    job.signal.throwIfAborted();
    if (next !== from) commit(next);
    return true;
  }).catch((error) => {
    if (!isAbort(error)) showRefusedEdit(error);
    return false;
  });
}

/** Makes an edit. One that names a link or a union by its place is made from the project as it is by then. */
export function edit(what: ProjectEdit | ((project: Project) => ProjectEdit)): Promise<boolean> {
  hideToast();
  return change("Checking", async (from) => {
    const made = typeof what === "function" ? what(from.project) : what;
    return withProject(from, await askProject((extras) => extras.editProject(from.project, made)));
  });
}

/** Says what a change did, with a way back. */
export function announce(text: string): void {
  showToast({ tone: "info", text, action: { label: "Take it back", run: undo }, outlivesDialog: true });
}

function travel(move: (from: History & { present: Step }) => History | undefined): void {
  hideToast();
  enqueue("Checking", () => {
    const { present, ...rest } = history.peek();
    history.value = (present && move({ ...rest, present })) ?? history.peek();
  }).catch(() => undefined);
}

export function undo(): void {
  travel(({ past, present, future }) => {
    const previous = past.at(-1);
    return previous && { past: past.slice(0, -1), present: previous, future: [present, ...future] };
  });
}

export function redo(): void {
  travel(({ past, present, future: [next, ...future] }) => next && { past: [...past, present], present: next, future });
}

/** Closes the project, and offers to bring it back with its history. */
export function close(): void {
  const closed = history.peek();
  cancelChanges();
  history.value = CLOSED;
  const reopen = () =>
    batch(() => {
      hideToast();
      history.value = closed;
    });
  const text = `The project was closed${closed.present?.edits.size ? ", and your edits by hand with it" : ""}.`;
  const action = { label: "Take it back", run: reopen };
  showToast({ tone: "info", text, action, outlivesDialog: true });
}
