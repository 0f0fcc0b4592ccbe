/** Checks the files against the stream whenever either changes. The newest change always wins. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask, askToCheck, fatalError } from "../engine/engine.ts";
import type { Job, Overview, Overviews, Stream, TextFile, Version } from "../engine/types.ts";
import { asText, peek } from "../engine/unpack.ts";
import { earlier, earlierAsText } from "./earlier.ts";
import { amend, draft, stream } from "./stream.ts";

/** A finished check, and what it was a check of. */
interface Finished extends Overviews {
  files: File[];
  earlier: File[];
  stream: Stream;
  /** The text of the files, and of an earlier load if they were checked against one. */
  texts: TextFile[];
  stored: TextFile[];
}

/** A finished check, with the version of the files that the page is showing. */
export interface Result extends Finished {
  version: Version;
  overview: Overview;
}

/** Where the check of the present files and stream stands. */
export type Status = { state: "empty" | "checking" | "done" | "cancelled" } | { state: "failed"; error: unknown };

/** The batch: the files that are checked together. */
export const files = signal<File[]>([]);
export const status = signal<Status>({ state: "empty" });
export const progress = signal({ label: "", done: 0 });

/** Whether to show the files as they are, or as the stream's rewrites would leave them. */
export const version = signal<Version>("fixed");

const finished = signal<Finished | undefined>(undefined);

/** The last finished check of these files. Unless `status` is `done` it is out of date, and must be shown as such. */
export const lastResult = computed((): Result | undefined => {
  const check = finished.value;
  if (check?.fixed && version.value === "fixed") return { ...check, version: "fixed", overview: check.fixed };
  return check && { ...check, version: "original", overview: check.original };
});

/** The check that the engine holds and can be asked about. */
export const result = computed(() => (status.value.state === "done" ? lastResult.value : undefined));

let running: { controller: AbortController; files: File[]; earlier: File[]; stream: Stream } | undefined;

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

/** Checks the present files and stream, in place of any check under way. */
export async function check(): Promise<void> {
  const run = { controller: new AbortController(), files: files.value, earlier: earlier.value, stream: stream.value };
  stop({ state: run.files.length > 0 ? "checking" : "empty" });
  running = run;
  if (finished.value && finished.value.files !== run.files) {
    finished.value = undefined;
    ask((engine) => engine.forget()).catch(reportIfChanged);
  }
  if (run.files.length === 0) return;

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

  try {
    const texts = await asText(run.files, run.stream.file, step("Reading"));
    const { unguessed } = draft.value;
    if (unguessed) run.stream = await ask((engine) => engine.infer(texts, run.stream, step("Reading")));
    const stored = await earlierAsText(run.earlier, texts, run.stream, step("Reading"));
    const checking = askToCheck((engine) => engine.check(texts, run.stream, step("Checking"), stored), signal);
    // Only now, so that the engine is at work while the guesses are drawn.
    if (unguessed && !signal.aborted) amend({ stream: run.stream, unguessed: false });
    const overviews = await checking;
    signal.throwIfAborted();
    batch(() => {
      finished.value = { ...overviews, files: run.files, earlier: run.earlier, stream: run.stream, texts, stored };
      version.value = "fixed";
      stop({ state: "done" });
    });
  } catch (error) {
    if (!signal.aborted) stop({ state: "failed", error });
  }
}

/** Reads a few bytes of each file, which the browser refuses if it has been saved since, as from a spreadsheet. */
function probeFiles(): void {
  if (result.value) peek([...result.value.files, ...result.value.earlier]).catch(reportIfChanged);
}

/** Starts following the files and the stream. */
export function watch(): void {
  addEventListener("focus", probeFiles);
  effect(() => {
    // An earlier load belongs to the stream, and goes when that gives way to the next file's guesses.
    if (earlier.value.length > 0 && (files.value.length === 0 || !draft.value.kept)) earlier.value = [];
  });
  effect(() => {
    const wanted = { files: files.value, earlier: earlier.value, stream: stream.value };
    // The guesses that a check fills in change the stream too, and must not start it over.
    if (wanted.files !== running?.files || wanted.earlier !== running.earlier || wanted.stream !== running.stream)
      untracked(check);
  });
  effect(() => {
    const error = fatalError.value;
    if (error && files.peek().length > 0) stop({ state: "failed", error });
  });
}
