/** Running other programs, for the set-up, build and test scripts. */

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export type Env = NodeJS.ProcessEnv;

const onWindows = process.platform === "win32";

/** Ends the script with a message, and no stack trace to bury it. */
export function fail(message: string): never {
  console.error(`\n${message}`);
  process.exit(1);
}

/** The full path of a program on PATH. */
export function which(program: string, env: Env = process.env): string | undefined {
  const names = onWindows ? [`${program}.exe`, `${program}.cmd`] : [program];
  const folders = (env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const needsShell = (program: string, env: Env) => which(program, env)?.endsWith(".cmd");

/** Runs a command in view of the user and says whether it succeeded. */
export function attempt(program: string, args: string[], env: Env = process.env): boolean {
  console.log(`\n> ${program} ${args.join(" ")}`);
  return spawnSync(program, args, { stdio: "inherit", env, shell: needsShell(program, env) }).status === 0;
}

/** Runs a command that must succeed. */
export function run(program: string, args: string[], env: Env = process.env): void {
  if (!attempt(program, args, env)) fail(`${program} ${args.join(" ")} failed.`);
}

/** The time since the script started, as `m:ss`. */
function elapsed(): string {
  const seconds = Math.round(process.uptime());
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** One step of a build. */
export interface Step {
  /** What it does. */
  title: string;
  /** What that is for. */
  purpose: string;
  command: [program: string, ...args: string[]];
  env?: Env;
}

/** Runs a step that must succeed. Others may run beside it, so its own output is shown only if it fails. */
export async function step({ title, purpose, command, env = process.env }: Step): Promise<void> {
  const [program, ...args] = command;
  console.log(`${elapsed()}  ${title}: ${purpose}.`);
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], env, shell: needsShell(program, env) });
  const stop = () => child.kill();
  process.on("exit", stop);
  const printed: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => printed.push(chunk));
  const [status] = await once(child, "close").catch((error) => fail(`${program} could not start. ${error.message}`));
  process.off("exit", stop);
  if (status !== 0) fail(`${Buffer.concat(printed)}\n${command.join(" ")} failed.`);
  console.log(`${elapsed()}  ${title}: done.`);
}

/** What a command prints, or nothing if it is missing or fails. */
export function output(program: string, args: string[], env: Env = process.env): string {
  const result = spawnSync(program, args, { encoding: "utf8", env });
  return result.status === 0 ? result.stdout.trim() : "";
}

/** The same environment, with a folder at the front of PATH. */
export function withPath(env: Env, folder: string): Env {
  return { ...env, PATH: `${folder}${delimiter}${env.PATH}` };
}
