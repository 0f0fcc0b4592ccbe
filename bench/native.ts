/** The command beside native DuckDB on two threads, and beside itself on other jobs. */

import { deepStrictEqual } from "node:assert";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { fail } from "../scripts/shell.ts";
import { checkDownloads } from "./downloads.ts";
import { type Generated, generate } from "./generate.ts";
import { inTurns, type Run, table, timed, times, whole } from "./measure.ts";
import { countsOf, duckQuery } from "./query.ts";
import { DATA } from "./rows.ts";
import { COMMON, GUESSED, LINE_BREAKS, PARQUET, STRAINING, TIDY } from "./workloads.ts";

/** Includes the start of the process and the text report. */
async function rowcall(...args: string[]): Promise<{ ms: number; report: string }> {
  const [ms, { status, stdout, stderr }] = await timed(() =>
    spawnSync("target/release/rowcall", args, { encoding: "utf8", maxBuffer: 1 << 30 }),
  );
  return status === 0 || status === 1 ? { ms, report: stdout } : fail(`rowcall ${args.join(" ")} failed.\n${stderr}`);
}

/** A check, which must find the planted faults. */
async function check({ file, stream, planted }: Generated, ...options: string[]): Promise<Run> {
  const { ms, report } = await rowcall("check", file, ...(stream ? ["--stream", stream] : []), ...options);
  const figure = (pattern: RegExp): number => Number(pattern.exec(report)?.[1]?.replaceAll(",", "") ?? 0);
  const code = (name: string): number => figure(new RegExp(`${name}: ([\\d,]+)`));
  const counts = {
    records: figure(/([\d,]+) processed/),
    nullKeys: code("NOT_NULL_CONSTRAINT_VIOLATION"),
    duplicates: code("DUPLICATE_ROW"),
    failed: code("TRANSFORM_EVALUATION_ERROR"),
  };
  deepStrictEqual(counts, planted, `Rowcall did not find the planted faults in ${file}`);
  return { ms };
}

async function checkWithDownloads(files: Generated): Promise<Run> {
  const [ready, problems] = [join(DATA, "ready.csv"), join(DATA, "problems.csv")];
  const run = await check(files, "--ready", ready, "--problems", problems);
  await checkDownloads(ready, problems, files.planted);
  for (const path of [ready, problems]) rmSync(path);
  return run;
}

/** Two checks at once, each on one thread. Virtual cores often share a real one, and no threads can gain more than these. */
async function twoProcesses({ file, stream }: Generated): Promise<Run> {
  const args = ["check", file, ...(stream ? ["--stream", stream] : []), "--threads", "1"];
  const run = () => once(spawn("target/release/rowcall", args, { stdio: "ignore" }), "exit");
  const [ms] = await timed(() => Promise.all([run(), run()]));
  return { ms };
}

export async function native(): Promise<void> {
  const connection = await (await DuckDBInstance.create(":memory:", { threads: "2" })).connect();
  const row = table("Natively, on two threads, in ms", "Workload", "Rowcall", "DuckDB", "DuckDB ÷ Rowcall");
  for (const workload of [...COMMON, ...STRAINING, PARQUET]) {
    const files = await generate(workload);
    const query = duckQuery(workload, workload === PARQUET ? files.file : files.csv);
    const duckdb = async (): Promise<Run> => {
      const [ms, result] = await timed(() => connection.runAndReadAll(query));
      return { ms, counts: countsOf(result.getRowObjects()[0] ?? {}) };
    };
    const ms = await inTurns({ rowcall: () => check(files, "--threads", "2"), duckdb }, files.planted);
    row(workload.title, whole(ms.rowcall), whole(ms.duckdb), times(ms.duckdb / ms.rowcall));
  }
}

/** Unless a row says otherwise, the command chooses how many threads to use. */
export async function command(): Promise<void> {
  const [tidy, lineBreaks, guessed] = [await generate(TIDY), await generate(LINE_BREAKS), await generate(GUESSED)];
  const ms = await inTurns({
    tidy: () => check(tidy),
    lineBreaks: () => check(lineBreaks),
    downloads: () => checkWithDownloads(tidy),
    oneThread: () => check(tidy, "--threads", "1"),
    twoThreads: () => check(tidy, "--threads", "2"),
    twoProcesses: () => twoProcesses(tidy),
    guessed: () => check(guessed),
    keys: () => rowcall("keys", guessed.file),
  });
  const row = table("The command, on a million orders", "What", "ms", "Against, ms", "Ratio", "Target");
  for (const [title, time, against, target] of [
    ["Line breaks ÷ the tidy file", ms.lineBreaks, ms.tidy, "at most 2×"],
    ["Both downloads, less their check ÷ the check", ms.downloads - ms.tidy, ms.tidy, "at most 2×"],
    ["The check with both downloads ÷ the check", ms.downloads, ms.tidy, ""],
    ["One thread ÷ two", ms.oneThread, ms.twoThreads, "at least 1.6×"],
    ["Two checks in turn ÷ side by side: the most that two cores give", 2 * ms.oneThread, ms.twoProcesses, ""],
    ["`rowcall keys` ÷ a check that guesses its stream", ms.keys, ms.guessed, ""],
  ] as const) {
    row(title, whole(time), whole(against), `${(time / against).toFixed(2)}×`, target);
  }
}
