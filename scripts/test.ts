/** `npm test`: every check there is, the quick ones first. Name steps to run only those: `npm test -- lint rust`. */

import { ensureBrowser } from "./browsers.ts";
import { fail, run } from "./shell.ts";
import { TARGET, wasmCompiler } from "./toolchain.ts";
import { MODULES } from "./wasm.ts";

const DENY_WARNINGS = ["--", "-D", "warnings"];

const STEPS: Record<string, () => Promise<void> | void> = {
  async lint() {
    run("biome", ["ci", "--error-on-warnings"]);
    run("cargo", ["fmt", "--check"]);
    run("cargo", ["clippy", "--locked", "--all-targets", ...DENY_WARNINGS]);
    const fuzzers = ["--manifest-path", ".fuzz/Cargo.toml"];
    run("cargo", ["fmt", "--check", ...fuzzers]);
    run("cargo", ["clippy", ...fuzzers, "--no-default-features", "--target-dir", "target", ...DENY_WARNINGS]);
    const env = await wasmCompiler();
    for (const features of Object.values(MODULES)) {
      run("cargo", ["clippy", "--locked", "--lib", "--target", TARGET, ...features, ...DENY_WARNINGS], env);
    }
  },
  rust() {
    run("cargo", ["test", "--locked"]);
  },
  site() {
    run("tsx", ["scripts/build.ts"]);
    // After the build, which generates the types of the WebAssembly modules.
    run("tsc", ["--noEmit"]);
    run("tsx", ["scripts/size.ts"]);
  },
  browser() {
    ensureBrowser("chromium");
    ensureBrowser("firefox");
    // The tests compare the page's reports with the command line's.
    run("cargo", ["build", "--locked"]);
    run("playwright", ["test"]);
  },
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(STEPS)) {
  const step = STEPS[name] ?? fail(`There is no step "${name}". The steps are ${Object.keys(STEPS).join(", ")}.`);
  await step();
}
