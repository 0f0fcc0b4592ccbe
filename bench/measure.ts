/** Runs sides in turns, and prints what came of it. */

import { deepStrictEqual } from "node:assert";
import type { Counts } from "./workloads.ts";

export const ROUNDS = Number(process.env.ROWCALL_BENCH_ROUNDS ?? 5);

export interface Run {
  ms: number;
  /** Left out by a side that counts nothing. */
  counts?: Counts | undefined;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Each side's median time. Taking turns spreads a noisy spell over all of them. A wrong count ends the run. */
export async function inTurns<Side extends string>(
  sides: Record<Side, () => Promise<Run>>,
  planted?: Counts,
): Promise<Record<Side, number>> {
  const entries = Object.entries<() => Promise<Run>>(sides).map(([side, run]) => ({
    side,
    run,
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { side, run, times } of entries) {
      const { ms, counts } = await run();
      if (counts) deepStrictEqual(counts, planted, `${side} did not find the planted faults`);
      times.push(ms);
    }
  }
  return Object.fromEntries(entries.map(({ side, times }) => [side, median(times)])) as Record<Side, number>;
}

export async function timed<T>(work: () => T | Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export const whole = (n: number): string => Math.round(n).toLocaleString("en-US");
export const times = (ratio: number): string => `${ratio.toFixed(1)}×`;

/** Starts a Markdown table, and gives the way to add its rows as they come. */
export function table(title: string, ...headers: string[]): (...cells: string[]) => void {
  const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...headers);
  row(...headers.map(() => "---"));
  return row;
}
