/** The engine module on the page's own thread, for calls that read no file. An edit thus takes effect at once. */

import { signal } from "@preact/signals";
import init, { Engine } from "../../../pkg/engine/engine.js";

type Local = Pick<Engine, "edit" | "mayHoldValues" | "suggestPattern">;

/** Set once the module has loaded. */
export const localEngine = signal<Local | undefined>(undefined);

export async function startLocalEngine(module: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: module });
  localEngine.value ??= new Engine();
}
