/** The library for a bundler, which finds the WebAssembly files by the addresses below and copies them. */

import { engineFactory } from "./library.js";

export type * from "../pkg/engine/engine.js";

/** A new engine, which holds one check at a time. */
export const createEngine = engineFactory(
  () => new URL("../pkg/engine/engine_bg.wasm", import.meta.url),
  () => new URL("../pkg/extras/extras_bg.wasm", import.meta.url),
);
