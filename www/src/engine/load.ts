/**
 * The only place that fetches WebAssembly or starts a worker.
 *
 * Workers are inlined and started from `blob:` addresses, which puts them under the page's Content Security Policy.
 * They fetch nothing: the page compiles each module once and hands it over.
 */

import engineUrl from "../../../pkg/engine/engine_bg.wasm?url";
import extrasUrl from "../../../pkg/extras/extras_bg.wasm?url";
import { lazy } from "../ui/lazy.ts";
import EngineWorker from "./engine.worker.ts?worker&inline";
import { startLocalEngine } from "./local.ts";

/** A new worker, and the module that it is to run. */
export interface Loaded {
  worker: Worker;
  module: WebAssembly.Module;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  // Not `compileStreaming`, which needs a media type that some static hosts do not send.
  return WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

let engineModule: WebAssembly.Module | undefined;

/** Loads the module that every check needs. */
export async function loadEngine(): Promise<Loaded> {
  engineModule ??= await compile(engineUrl);
  const worker = new EngineWorker({ name: "engine" });
  await startLocalEngine(engineModule);
  return { module: engineModule, worker };
}

const extras = lazy(() => Promise.all([compile(extrasUrl), import("./extras.worker.ts?worker&inline")]));

/** Loads the module that most checks never need. */
export async function loadExtras(): Promise<Loaded> {
  const [module, script] = await extras.load();
  return { module, worker: new script.default({ name: "extras" }) };
}
