/** What advice waits for before it starts: the engine's check handed over, beside a check of its own. In Node. */

import { readFileSync } from "node:fs";
import { Engine, initSync as initEngine } from "../pkg/engine/engine.js";
import { Extras, initSync as initExtras } from "../pkg/extras/extras.js";
import { fail } from "../scripts/shell.ts";
import { generate } from "./generate.ts";
import { inTurns, type Run, table, timed, times, whole } from "./measure.ts";
import { TIDY } from "./workloads.ts";

export async function handOver(): Promise<void> {
  initEngine({ module: readFileSync("pkg/engine/engine_bg.wasm") });
  initExtras({ module: readFileSync("pkg/extras/extras_bg.wasm") });
  const [engine, extras, generated] = [new Engine(), new Extras(), await generate(TIDY)];
  const files = [{ name: "orders.csv", text: new Blob([readFileSync(generated.file)]) }];
  const stream = await engine.readStream(new Blob([readFileSync(generated.stream ?? fail("There is no stream."))]));
  await engine.check(files, stream);

  const study = (handed: () => Uint8Array | undefined) => async (): Promise<Run> => {
    const [ms] = await timed(() => extras.study(files, stream, undefined, undefined, handed()));
    return { ms };
  };
  const ms = await inTurns({ handed: study(() => engine.handOver()), again: study(() => undefined) });
  const row = table("Before the key finder or a remedy starts, in ms", "Checking again", "Handed over", "Ratio");
  row(whole(ms.again), whole(ms.handed), times(ms.again / ms.handed));
  engine.free();
}
