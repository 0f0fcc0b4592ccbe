/** The library for Node, which cannot fetch a file. */

import { readFile } from "node:fs/promises";
import { engineFactory } from "./library.js";

export type * from "../pkg/engine/engine.js";

/** A new engine, which holds one check at a time. */
export const createEngine = engineFactory(
  () => readFile(new URL("../pkg/engine/engine_bg.wasm", import.meta.url)),
  () => readFile(new URL("../pkg/extras/extras_bg.wasm", import.meta.url)),
);
