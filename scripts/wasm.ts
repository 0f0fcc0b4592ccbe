/** Builds the crate's two WebAssembly modules into `pkg/`. */

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, step } from "./shell.ts";
import { TARGET, wasmCompiler, withPackagingTools } from "./toolchain.ts";

/** `engine` is in the page's first load. `extras` holds what most checks never need, and loads late. */
export const MODULES = {
  engine: ["--no-default-features"],
  extras: ["--no-default-features", "--features", "extras"],
};

export type Module = keyof typeof MODULES;

type Profile = "release" | "dev";

const PURPOSES: Record<Module, string> = {
  engine: "it checks every row",
  extras: "it reads other formats, checks projects and finds fixes. This is the longest step",
};

/**
 * Cargo's settings for each module's release build, and the profile in `Cargo.toml` that it is packaged by. See also
 * `.cargo/config.toml`.
 */
const RELEASE: Record<Module, { settings: string[]; packaging: string }> = {
  // The first load has a budget. The hot loops are written with SIMD by hand, and lose little.
  engine: {
    settings: ['profile.release.opt-level="s"', `target.${TARGET}.rustflags=["-Cllvm-args=-inlinehint-threshold=200"]`],
    packaging: "release",
  },
  // This is the longest step of a build, so it is shared among several cores.
  extras: {
    settings: [
      "profile.release.opt-level=2",
      'profile.release.lto="off"',
      "profile.release.package.rowcall.codegen-units=4",
    ],
    packaging: "profiling",
  },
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

/** Whether a module is up to date. wasm-pack would run the slow optimiser again on every call. */
function isCurrent(module: Module, wanted: string): boolean {
  const folder = join("pkg", module);
  // Another checkout's `pkg/`, which spares the package trials a second build of the same sources.
  const lent = join(process.env.ROWCALL_BUILT_MODULES ?? "pkg", module);
  if (!isBuilt(folder, wanted) && isBuilt(lent, wanted)) cpSync(lent, folder, { recursive: true });
  return isBuilt(folder, wanted);
}

/** Cargo starts while the tools are still being installed, and wasm-pack then finds its work done. */
async function buildModule(module: Module, profile: Profile, compiler: Env, tools: Promise<Env>): Promise<void> {
  const { settings, packaging } = profile === "release" ? RELEASE[module] : { settings: [], packaging: "dev" };
  const cargo = ["--locked", ...MODULES[module], ...settings.flatMap((setting) => ["--config", setting])];
  // Cargo lets one build at a time into a folder.
  const ownFolder = { CARGO_TARGET_DIR: join("target", "wasm", module) };
  await step({
    title: `Compiling the ${module} module`,
    purpose: PURPOSES[module],
    command: ["cargo", "build", "--lib", "--profile", profile, "--target", TARGET, ...cargo],
    env: { ...compiler, ...ownFolder },
  });
  const output = ["--target", "web", "--no-pack", "--out-dir", join("pkg", module), "--out-name", module];
  await step({
    title: `Packaging the ${module} module`,
    purpose: "this makes it smaller, and writes its JavaScript and types",
    command: ["wasm-pack", "build", `--${packaging}`, "--mode", "no-install", ...output, "--", ...cargo],
    env: { ...(await tools), ...ownFolder },
  });
}

/** Builds the modules that are out of date, side by side. */
export async function buildModules(profile: Profile): Promise<void> {
  const wanted = fingerprint(profile);
  const stale = (["engine", "extras"] as const).filter((module) => !isCurrent(module, wanted));
  if (stale.length === 0) return;

  const compiler = await wasmCompiler();
  const tools = withPackagingTools(compiler);
  await Promise.all(
    stale.map(async (module) => {
      await buildModule(module, profile, compiler, tools);
      writeFileSync(join("pkg", module, ".fingerprint"), wanted);
    }),
  );
}
