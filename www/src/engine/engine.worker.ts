import { Engine, initSync } from "../../../pkg/engine/engine.js";
import { serve } from "./serve.ts";
import { warmUp } from "./warm-up.ts";

const warming = new AbortController();

/** Every check starts with a peek at its files, and must not share the worker with made-up rows. */
class WarmedEngine extends Engine {
  override peek(...files: Parameters<Engine["peek"]>) {
    warming.abort();
    return super.peek(...files);
  }
}

serve((module) => {
  initSync({ module });
  // It only saves time. If something is really wrong, the first real check will say what.
  warmUp(warming.signal).catch(() => undefined);
  return new WarmedEngine();
});
