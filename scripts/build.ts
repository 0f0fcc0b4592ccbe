/** `npm run build`: the WebAssembly modules, then the static site in `dist/`. `--dev` skips the optimisers. */

import { step } from "./shell.ts";
import { buildModules } from "./wasm.ts";

await buildModules(process.argv.includes("--dev") ? "dev" : "release");
await step({ title: "Bundling the site", purpose: "dist/ is what a host serves", command: ["vite", "build"] });
await step({
  title: "Bundling the single file",
  purpose: "dist/rowcall.html runs from a disk",
  command: ["vite", "build", "--config", "scripts/single-file.config.ts"],
});
