/** Whether time follows the number of cells alone: a million failing values, as long rows and as ten times longer. */

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../scripts/shell.ts";
import { inTurns, type Run, table, timed, times, whole } from "./measure.ts";
import { DATA } from "./rows.ts";

const CELLS = 1_000_000;

/** Writes a file of so many columns and its stream, and gives the arguments that name them. */
function failingFile(columns: number): string[] {
  const names = Array.from({ length: columns - 1 }, (_, n) => `amount_${n}`);
  const rows = Array.from({ length: CELLS / columns }, (_, id) => `${id}${",x".repeat(names.length)}\n`);
  const fields = names.map((name) => ({ name, type: "number" }));
  const path = join(DATA, `width-${columns}`);
  mkdirSync(DATA, { recursive: true });
  writeFileSync(`${path}.csv`, `id,${names.join(",")}\n${rows.join("")}`);
  writeFileSync(`${path}.json`, JSON.stringify({ version: 1, primaryKey: "id", fields }));
  return [`${path}.csv`, "--stream", `${path}.json`];
}

async function run(command: string[], file: string[]): Promise<Run> {
  const [ms, { status }] = await timed(() =>
    spawnSync("target/release/rowcall", [...command, ...file], { stdio: "ignore" }),
  );
  return status === 0 || status === 1 ? { ms } : fail(`rowcall ${command.join(" ")} ended with status ${status}.`);
}

export async function width(): Promise<void> {
  const [wide, widest] = [failingFile(1_000), failingFile(10_000)];
  const row = table("A million failing values, in ms", "Output", "1,000 columns", "10,000 columns", "Ratio");
  for (const [title, ...command] of [
    ["Text report", "check"],
    ["JSON report", "check", "--format", "json"],
    ["Problem file", "check", "--problems", join(DATA, "width-problems.csv")],
    ["Profile", "profile"],
  ] as const) {
    const ms = await inTurns({ wide: () => run(command, wide), widest: () => run(command, widest) });
    row(title, whole(ms.wide), whole(ms.widest), times(ms.widest / ms.wide));
  }
}
