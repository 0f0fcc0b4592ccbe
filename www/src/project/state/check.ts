/** Checks the open project whenever it changes. The worker checks again only the streams and links that differ. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { CheckedProject } from "../types.ts";
import { cancelChanges, isChanging, jobFor, type Step, step } from "./history.ts";
import { askProject, giveEdits, stopWorker } from "./worker.ts";

/** A finished check, and what it was a check of. */
export interface Checked extends CheckedProject, Pick<Step, "project" | "files" | "edits"> {}

type Status = { state: "checking" | "done" | "cancelled" } | { state: "failed"; error: unknown };

export const status = signal<Status>({ state: "checking" });

/** The last finished check. Unless it is also `checked`, it is out of date and must be shown as such. */
export const lastChecked = signal<Checked | undefined>(undefined);

const project = computed(() => step.value?.project);
const files = computed(() => step.value?.files);
const edits = computed(() => step.value?.edits);

/** The check of the project as it is now, which the worker holds and can be asked about. */
export const checked = computed(() => {
  const last = lastChecked.value;
  const isCurrent = last?.project === project.value && last?.files === files.value && last?.edits === edits.value;
  return isCurrent && status.value.state === "done" && !isChanging.value ? last : undefined;
});

let running: AbortController | undefined;

/** Checks the present project, in place of any check under way. */
export async function check(): Promise<void> {
  running?.abort();
  status.value = { state: "checking" };
  if (isChanging.value) return;
  if (!step.value) return stopWorker();

  running = new AbortController();
  const [{ signal }, { project, files, edits }] = [running, step.value];
  try {
    await giveEdits(files, edits);
    signal.throwIfAborted();
    const found = await askProject((extras) => extras.checkProject(project, jobFor("Checking", signal)));
    signal.throwIfAborted();
    lastChecked.value = { ...found, project, files, edits };
    status.value = { state: "done" };
  } catch (error) {
    if (!signal.aborted) status.value = { state: "failed", error };
  }
}

/** Stops the change that is being made, or else the check. */
export function cancel(): void {
  if (isChanging.value) {
    cancelChanges();
  } else {
    running?.abort();
    status.value = { state: "cancelled" };
  }
}

effect(() => {
  const [open] = [project.value, files.value, edits.value, isChanging.value];
  if (!open) lastChecked.value = undefined;
  untracked(check);
});
