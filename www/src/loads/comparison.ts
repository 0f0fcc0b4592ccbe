/** Runs a comparison in a worker that stays for as long as its lists may be paged through. */

import { effect, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Connection } from "../engine/connect.ts";
import { keepExtras } from "../engine/extras.ts";
import type { Counts, Extras, Job, Report } from "../engine/types.ts";
import { files, type Result } from "../state/check.ts";
import { type Task, useTask } from "../state/useTask.ts";
import { resultTexts } from "./results.tsx";

/** What the user has said of the real load. Counts are as they were typed. */
export interface Actual extends Partial<Record<keyof Counts, string>> {
  exports: File[];
  run?: string;
  loaded?: string;
}

/** A finished comparison, and the worker that holds it. */
export interface Comparison {
  report: Report;
  worker: Connection<Extras>;
}

/** It outlives the dialog, so that the stream can be corrected in between, but not the batch. */
export const actual = signal<Actual>({ exports: [] });

effect(() => {
  if (files.value) actual.value = { exports: [] };
});

function countOf(typed: string | undefined): number | undefined {
  if (!typed) return undefined;
  if (!/^(\d{1,15}|\d{1,3}([,.\s]\d{3}){1,4})$/.test(typed)) throw new Error(`“${typed}” is not a count of records.`);
  return Number(typed.replace(/\D/g, ""));
}

async function compare(checked: Result, given: Actual, job: Required<Job>, life: AbortSignal): Promise<Comparison> {
  const { stream, texts, stored } = checked;
  const counts = {
    processed: countOf(given.processed),
    added: countOf(given.added),
    problemRecords: countOf(given.problemRecords),
  };
  const exports = await resultTexts(given.exports, job);
  const load = { files: texts, earlier: stored, exports, counts, run: given.run, loaded: given.loaded || undefined };
  const worker = await keepExtras(life);
  return { worker, report: await worker.call((extras) => extras.compare(load, stream, job)) };
}

/** The comparison of a check with all that is known of its load. */
export function useComparison(checked: Result | undefined): Task<Comparison> {
  const given = actual.value;
  const life = useMemo(() => new AbortController(), [checked, given]);
  useEffect(() => () => life.abort(), [life]);
  const isKnown = given.exports.length > 0 || !!(given.processed || given.added || given.problemRecords);
  return useTask(!!checked && isKnown && ((job) => compare(checked, given, job, life.signal)), [life]);
}
