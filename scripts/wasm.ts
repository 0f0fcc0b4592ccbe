/** Builds the crate's two WebAssembly modules into `pkg/`. */

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, run } from "./shell.ts";
import { TARGET } from "./toolchain.ts";

/** `engine` is in the page's first load. `extras` holds what most checks never need, and loads late. */
export const MODULES = {
  engine: ["--no-default-features"],
  extras: ["--no-default-features", "--features", "extras"],
};

export type Module = keyof typeof MODULES;

/** What each module's release build changes. See also `.cargo/config.toml`. */
const TUNING: Record<Module, string[]> = {
  // The first load has a budget. The hot loops are written with SIMD by hand, and lose little.
  engine: ['profile.release.opt-level="s"', `target.${TARGET}.rustflags=["-Cllvm-args=-inlinehint-threshold=200"]`],
  extras: ["profile.release.opt-level=2"],
};

function fingerprint(profile: string): string {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).map((name) => join("src", name));
  const hash = createHash("sha256").update(profile);
  for (const path of ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "scripts/wasm.ts", ...sources.sort()]) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

function isBuilt(folder: string, wanted: string): boolean {
  const stamp = join(folder, ".fingerprint");
  return existsSync(stamp) && readFileSync(stamp, "utf8") === wanted;
}

/** Builds a module unless it is up to date. wasm-pack would run the slow optimiser again on every call. */
export function buildModule(toolchain: Env, module: Module, profile: "release" | "dev"): void {
  const folder = join("pkg", module);
  const wanted = fingerprint(profile);
  // Another checkout's `pkg/`, which spares the package trials a second build of the same sources.
  const lent = join(process.env.ROWCALL_BUILT_MODULES ?? "pkg", module);
  if (!isBuilt(folder, wanted) && isBuilt(lent, wanted)) cpSync(lent, folder, { recursive: true });
  if (isBuilt(folder, wanted)) return;

  const output = ["--target", "web", "--no-pack", "--out-dir", folder, "--out-name", module];
  const tuning = profile === "release" ? TUNING[module].flatMap((setting) => ["--config", setting]) : [];
  const cargo = ["--locked", ...MODULES[module], ...tuning];
  run("wasm-pack", ["build", `--${profile}`, "--mode", "no-install", ...output, "--", ...cargo], toolchain);
  writeFileSync(join(folder, ".fingerprint"), wanted);
}
