/** Checks the workspace on show whenever its files or its stream change. The newest change always wins. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask, askToCheck, fatalError } from "../engine/engine.ts";
import type { Job, Mismatch, Overview, Overviews, Stream, TextFile, Version } from "../engine/types.ts";
import { forgetUnpacked, peek, takeMeasures, textsOf, textsToCheck } from "../engine/unpack.ts";
import { earlierAsText } from "./earlier.ts";
import { shown, snapshot } from "./shown.ts";
import {
  type EarlierLoad,
  guessBase,
  readingOf,
  type Snapshot,
  streamAsRead,
  takeGuess,
  withEdits,
} from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

/** A finished check, and what it was a check of. */
interface Finished extends Overviews {
  snapshot: Snapshot;
  files: File[];
  earlier: EarlierLoad | undefined;
  /** With the options that the files were read with. */
  stream: Stream;
  /** The text of the files with their edits, and of an earlier load if they were checked against one. */
  texts: TextFile[];
  stored: TextFile[];
  /** Set if the user went on although the columns are another table's. */
  mismatch: Mismatch | undefined;
}

/** A finished check, with the version of the files that the page is showing. */
export interface Result extends Finished {
  version: Version;
  overview: Overview;
}

/** Where the check of the present files and stream stands. */
export type Status =
  | { state: "empty" | "checking" | "done" | "cancelled" }
  | { state: "failed"; error: unknown }
  | { state: "mismatch"; mismatch: Mismatch };

/** The batch: the files that are checked together. */
export const files = computed(() => snapshot.value.batch.files);
export const status = signal<Status>({ state: "empty" });
export const progress = signal({ label: "", done: 0 });

/** Whether to show the files as they are, or as the stream's rewrites would leave them. */
export const version = signal<Version>("fixed");

/** The texts in each open file, once they have been unpacked. They are known even if the check then fails. */
export const contents = signal<{ file: File; texts: TextFile[] }[]>([]);

const finished = signal<Finished | undefined>(undefined);

/** The last finished check of these files. Unless `status` is `done` it is out of date, and must be shown as such. */
export const lastResult = computed((): Result | undefined => {
  const check = finished.value;
  if (check?.fixed && version.value === "fixed") return { ...check, version: "fixed", overview: check.fixed };
  return check && { ...check, version: "original", overview: check.original };
});

/** The check that the engine holds and can be asked about. */
export const result = computed(() => (status.value.state === "done" ? lastResult.value : undefined));

/** The names of the open files' columns, once they are known. */
export const columns = computed(
  () => lastResult.value?.overview.columns.filter(({ isFormula }) => !isFormula).map(({ name }) => name) ?? [],
);

/** The open files that were found not to be UTF-8, if any were. A choice of encoding is about these. */
export const undecodedFiles = computed(() => {
  const names = finished.value?.original.notices.filter(({ rule }) => rule === "not-utf8").map(({ file }) => file);
  const isUndecoded = ({ name }: TextFile) => names?.includes(name);
  const undecoded = contents.value.filter(({ texts }) => texts.some(isUndecoded)).map(({ file }) => file);
  return undecoded.length > 0 ? undecoded : undefined;
});

interface Run {
  controller: AbortController;
  workspace: Workspace;
  snapshot: Snapshot;
}

let running: Run | undefined;

function stop(next: Status): void {
  running?.controller.abort();
  status.value = next;
}

export function cancel(): void {
  stop({ state: "cancelled" });
}

/** Takes the result down if a later read finds that the file is no longer the one that was checked. */
export function reportIfChanged(error: unknown): void {
  if (error instanceof Error && error.name === "ChangedError" && result.value) stop({ state: "failed", error });
}

/** Frees what was kept for files that are no longer on show. The undo history holds only their handles. */
function release(previous: Run | undefined, next: Run): void {
  const open = next.snapshot.batch.files;
  if (previous?.workspace === next.workspace) {
    for (const file of previous.snapshot.batch.files) if (!open.includes(file)) forgetUnpacked(file);
  }
  if (previous?.snapshot.batch.files !== open) contents.value = [];
  if (finished.value && finished.value.files !== open) {
    finished.value = undefined;
    ask((engine) => engine.forget()).catch(reportIfChanged);
  }
}

const batchNames = new WeakMap<Snapshot["batch"], number>();

/** A name that changes whenever the text of the open files may, so that the engine can build on its last check. */
function nameOfText({ batch, setup }: Snapshot): string {
  if (!batchNames.has(batch)) batchNames.set(batch, Math.random());
  return JSON.stringify([batchNames.get(batch), setup.stream.file]);
}

/** Reads the files, guesses what is still to be guessed, and checks. It stops short at another table's columns. */
async function perform(run: Run): Promise<Finished | Mismatch> {
  const { signal } = run.controller;
  const step = (label: string): Required<Job> => {
    signal.throwIfAborted();
    progress.value = { label, done: 0 };
    return {
      signal,
      onProgress(done) {
        progress.value = { label, done };
      },
    };
  };

  const start = run.snapshot;
  const { files } = start.batch;
  const isOnlyChecked = !start.setup.needsGuess && !files.some((file) => start.batch.edits.has(file));
  const unpacked = await (isOnlyChecked ? textsToCheck : textsOf)(
    files,
    (file) => readingOf(start, file),
    step("Reading"),
  );
  const texts = files.flatMap((file, index) => withEdits(start, file, unpacked[index] ?? []));
  signal.throwIfAborted();
  contents.value = files.map((file, index) => ({ file, texts: unpacked[index] ?? [] }));

  const guess =
    start.setup.needsGuess && (await ask((engine) => engine.infer(texts, guessBase(start), step("Reading"))));
  const stream = guess || streamAsRead(start);
  const { earlier } = start.check;
  const stored = await earlierAsText(earlier, stream, step("Reading"));
  const checking = askToCheck(
    (engine) => engine.check(texts, stream, step("Checking"), stored, nameOfText(start)),
    signal,
  );
  const isKept = start.setup.standing !== "guessed";
  const comparing = isKept && !guess ? ask((engine) => engine.mismatch(texts, stream)) : undefined;
  // Stored only now, so that the engine is already at work while the page draws the guesses.
  if (guess && !signal.aborted) {
    batch(() => {
      run.workspace.amend(takeGuess(guess));
      run.snapshot = run.workspace.snapshot.value;
    });
  }
  // The check has started without this answer, which is nearly always no. After a yes, its result is of no use.
  checking.catch(() => undefined);
  const mismatch = await comparing;
  if (mismatch && !start.check.confirmed) return mismatch;
  const overviews = await checking;
  takeMeasures(texts, overviews);
  return { ...overviews, snapshot: run.snapshot, files, earlier, stream, texts, stored, mismatch };
}

/** Checks the present files and stream, in place of any check under way. */
export async function check(): Promise<void> {
  const run = { controller: new AbortController(), workspace: shown.value, snapshot: snapshot.value };
  const isEmpty = run.snapshot.batch.files.length === 0;
  stop({ state: isEmpty ? "empty" : "checking" });
  release(running, run);
  running = run;
  if (isEmpty) return;

  const { signal } = run.controller;
  try {
    const outcome = await perform(run);
    signal.throwIfAborted();
    if ("headers" in outcome) return stop({ state: "mismatch", mismatch: outcome });
    batch(() => {
      if (!finished.value || !differsOnlyInEdits(finished.value.snapshot, outcome.snapshot)) version.value = "fixed";
      finished.value = outcome;
      stop({ state: "done" });
    });
  } catch (error) {
    if (!signal.aborted) stop({ state: "failed", error });
  }
}

/** Whether two snapshots give the same check. A change of the stream's standing alone does not need another. */
function checksAlike(a: Snapshot, b: Snapshot): boolean {
  return a.setup.stream === b.setup.stream && a.batch === b.batch && a.check === b.check;
}

/** Whether two snapshots have the same files, read the same way under the same stream. */
export function differsOnlyInEdits(a: Snapshot, b: Snapshot): boolean {
  return a.setup.stream === b.setup.stream && a.batch.readings === b.batch.readings && a.check === b.check;
}

/** Reads a few bytes of each file, which the browser refuses if it has been saved since, as from a spreadsheet. */
function probeFiles(): void {
  if (result.value) peek([...result.value.files, ...(result.value.earlier?.files ?? [])]).catch(reportIfChanged);
}

/** Starts checking on every change. */
export function checkOnChange(): void {
  addEventListener("focus", probeFiles);
  effect(() => {
    const [workspace, wanted] = [shown.value, snapshot.value];
    if (workspace !== running?.workspace || !checksAlike(wanted, running.snapshot)) untracked(check);
  });
  effect(() => {
    const error = fatalError.value;
    if (error && files.peek().length > 0) stop({ state: "failed", error });
  });
}
