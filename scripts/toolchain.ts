/**
 * Finds or installs what a WebAssembly build needs. Tools that are on PATH are used as they are; the rest go into a
 * per-user cache. They come from package registries only, since closed networks block downloads from GitHub.
 */

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Env, fail, output, type Step, step, which, withPath } from "./shell.ts";

export const TARGET = "wasm32-unknown-unknown";

/** conda-forge's wasm32 library only fits conda-forge's compiler of the same version, so they come as a pair. */
const CONDA_RUST = "1.96.0";

export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "rowcall");

/** An environment in which cargo can build for wasm32. */
export async function wasmCompiler(): Promise<Env> {
  if (!which("cargo")) fail("Rowcall is built with Rust. Install it from https://rustup.rs and try again.");
  // A folder of its own, since this may be another compiler than the native build's.
  const env: Env = { ...process.env, CARGO_TARGET_DIR: join("target", "wasm") };
  if (hasTarget(env)) return env;
  const prefix = join(cache, "conda");
  const conda = withPath(env, join(prefix, "bin"));
  if (hasTarget(conda)) return conda;

  const about = { title: "Installing Rust's WebAssembly target", purpose: "the page runs the checker as WebAssembly" };
  if (which("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, "wasm-pack", "binaryen"];
    const create = ["create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge"];
    await step({ ...about, command: ["micromamba", ...create, ...packages] });
    return conda;
  }
  if (!which("rustup")) fail(`Rust's ${TARGET} target is missing. Install it, or rustup, or micromamba.`);
  await step({ ...about, command: ["rustup", "target", "add", TARGET] });
  return env;
}

function hasTarget(env: Env): boolean {
  return existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET], env));
}

/** The compiler's environment, in which wasm-pack and its tools are found too. */
export async function withPackagingTools(compiler: Env): Promise<Env> {
  const folders = await Promise.all([wasmPack, wasmBindgen, wasmOpt].map((tool) => tool(compiler)));
  return folders.reduce((env, folder) => withPath(env, folder), compiler);
}

/** These tools run for seconds, and optimising them takes minutes. */
function cargoInstall(root: string, ...crate: string[]): Step["command"] {
  const settings = ["debug=false", "debug-assertions=false", "incremental=false"];
  const quickly = ["--debug", ...settings.flatMap((setting) => ["--config", `profile.dev.${setting}`])];
  return ["cargo", "install", "--locked", "--root", root, ...quickly, ...crate];
}

/** Like the two below, it installs its tool unless `env` has it, and gives the folder that it would be in. */
async function wasmPack(env: Env): Promise<string> {
  const root = join(cache, "wasm-pack");
  const folder = join(root, "bin");
  if (!which("wasm-pack", withPath(env, folder))) {
    await step({
      title: "Compiling wasm-pack",
      purpose: "it packages the modules for the page, and is kept for next time",
      command: cargoInstall(root, "wasm-pack"),
    });
  }
  return folder;
}

/** The command must be of exactly the library's version. Only its test runner needs its default features. */
async function wasmBindgen(env: Env): Promise<string> {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync("Cargo.lock", "utf8"))?.[1];
  if (!version) fail("Cargo.lock does not name a version of wasm-bindgen.");
  const root = join(cache, `wasm-bindgen-${version}`);
  const folder = join(root, "bin");
  if (output("wasm-bindgen", ["--version"], withPath(env, folder)) !== `wasm-bindgen ${version}`) {
    await step({
      title: "Compiling wasm-bindgen",
      purpose: "it writes the JavaScript that calls the modules, and is kept for next time",
      command: cargoInstall(root, `wasm-bindgen-cli@${version}`, "--bin", "wasm-bindgen", "--no-default-features"),
    });
  }
  return folder;
}

async function wasmOpt(env: Env): Promise<string> {
  const prefix = join(cache, "binaryen");
  const folder = join(prefix, "node_modules", ".bin");
  if (!which("wasm-opt", withPath(env, folder))) {
    await step({
      title: "Installing wasm-opt",
      purpose: "it makes the modules smaller, and is kept for next time",
      command: ["npm", "install", "--prefix", prefix, "binaryen"],
    });
  }
  return folder;
}
