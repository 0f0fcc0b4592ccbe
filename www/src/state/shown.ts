/** The workspace that is on show. Every view of a single stream reads it through the signals in this folder. */

import { computed, signal } from "@preact/signals";
import { hideToast } from "../ui/Toast.tsx";
import type { Transition } from "./snapshot.ts";
import { changeUnlessEditsAreLost } from "./unsaved.tsx";
import { Workspace } from "./workspace.ts";

/** The workspace that the page starts with, which holds the stream while there is no project. */
export const home = new Workspace();

/** Setting this shows another stream, and checks its files. */
export const shown = signal(home);

export const snapshot = computed(() => shown.value.snapshot.value);
export const setup = computed(() => snapshot.value.setup);
export const canUndo = computed(() => shown.value.canUndo.value);
export const canRedo = computed(() => shown.value.canRedo.value);

/** Makes a change that can be undone. */
export function change(transition: Transition): void {
  hideToast();
  changeUnlessEditsAreLost(shown.value, transition);
}

export function undo(): void {
  hideToast();
  shown.value.undo();
}

export function redo(): void {
  hideToast();
  shown.value.redo();
}
