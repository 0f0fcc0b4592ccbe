/** Builds what the npm package holds. npm runs this before it packs, and when it installs from a git URL. */

import { rmSync } from "node:fs";
import { run } from "./shell.ts";

// npm also runs it after a plain `npm install` in the checkout, which should not take minutes or need Rust.
const { npm_command: command = "", INIT_CWD: startedIn } = process.env;
if (["install", "ci"].includes(command) && startedIn === process.cwd()) process.exit();

run("tsx", ["scripts/build.ts"]);
run("tsc", ["--project", "npm"]);
// wasm-pack leaves these, and npm would obey them.
for (const module of ["engine", "extras"]) rmSync(`pkg/${module}/.gitignore`, { force: true });
