import { Engine, initSync } from "../../../pkg/engine/engine.js";
import { serve } from "./serve.ts";
import { warmUp } from "./warm-up.ts";

const warming = new AbortController();

/** Every check starts with a call to `peek`, which therefore stops the warm-up. */
class WarmedEngine extends Engine {
  override peek(...files: Parameters<Engine["peek"]>) {
    warming.abort();
    return super.peek(...files);
  }
}

serve((module) => {
  initSync({ module });
  // The warm-up only saves time. The first real check reports any real fault.
  warmUp(warming.signal).catch(() => undefined);
  return new WarmedEngine();
});
