/** The stream on show, and the ways to change it. The engine makes every edit, and refuses one that would break it. */

import { computed } from "@preact/signals";
import { localEngine } from "../engine/local.ts";
import type { Edit, Edited, FileOptions, Stream } from "../engine/types.ts";
import { messageOf } from "../ui/format.ts";
import { type Action, showToast } from "../ui/Toast.tsx";
import { columns, undecodedFiles } from "./check.ts";
import { change, setup, shown, snapshot, undo } from "./shown.ts";
import {
  changeReading,
  discardStream,
  inOneStep,
  keepStream,
  streamAsRead,
  streamForFiles,
  takeEdit,
} from "./snapshot.ts";

/** The rules, without the open files' own reading options. */
export const stream = computed(() => setup.value.stream);

/** The stream to save, share or export. It expects files to be saved as the open ones are. */
export const streamToKeep = computed(() => streamForFiles(snapshot.value));

/** Whether the stream is the user's own, and so stays when the next file comes. */
export const isKept = computed(() => setup.value.standing !== "guessed");

/** What an edit would give, without making it. It throws if the edit is refused. */
export function previewEdit(edit: Edit): Edited {
  if (!localEngine.value) throw new Error("Rowcall is still starting.");
  return localEngine.value.edit(stream.value, edit, columns.value);
}

/** Says why an edit was refused. */
export function showRefusedEdit(error: unknown, action?: Action): void {
  showToast({ tone: "bad", text: `Not changed. ${messageOf(error)}`, action });
}

function commit(edit: Edit, { reading, ifRefused }: { reading?: FileOptions; ifRefused?: Action }): boolean {
  try {
    const edited = previewEdit(edit);
    const { standing } = setup.value;
    const isSame = toJson(edited.stream) === toJson(stream.value) && (reading || standing !== "guessed");
    if (isSame && !reading) return true;
    const files = reading?.encoding ? undecodedFiles.value : undefined;
    change(inOneStep(!isSame && takeEdit(edited.stream), reading && changeReading(reading, files)));
    const text = edited.sideEffects.join(" ");
    if (text) showToast({ tone: "info", text, action: { label: "Take it back", run: undo }, outlivesDialog: true });
    return true;
  } catch (error) {
    showRefusedEdit(error, ifRefused);
    return false;
  }
}

/** The engine writes a stream's keys in one order, except that `file` may have been put back by the page. */
function toJson({ file, ...rules }: Stream): string {
  return JSON.stringify([rules, file]);
}

/** Makes an edit, such as `{ refresh: "full" }`, or tells the user why not and offers `ifRefused`. Says which. */
export function editStream(edit: Edit, ifRefused?: Action): boolean {
  return commit(edit, { ifRefused });
}

/** Takes a stream that was derived from the checked one, such as a remedy's. A change to `file` goes to the files. */
export function setStream(next: Stream): boolean {
  const [before, after] = [streamAsRead(snapshot.value).file ?? {}, next.file ?? {}];
  const text = (value: unknown) => JSON.stringify(Array.isArray(value) && value.length === 0 ? undefined : value);
  const options = Object.keys({ ...before, ...after }) as (keyof FileOptions)[];
  const changed = options.filter((option) => text(before[option]) !== text(after[option]));
  const reading = Object.fromEntries(changed.map((option) => [option, after[option]]));
  return commit({ replace: { ...next, file: stream.value.file ?? {} } }, changed.length > 0 ? { reading } : {});
}

/** Discards the stream, and guesses one from the files. */
export function resetStream(): void {
  change(discardStream);
}

/** Keeps a guessed stream for the next files, as when a download may come back to be checked. */
export function keepGuesses(): void {
  shown.value.amend(keepStream);
}
