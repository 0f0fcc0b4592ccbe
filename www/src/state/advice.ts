/** Remedies, keys, profiles and formula trials. They run in a worker of their own, so the grid never waits on them. */

import { effect } from "@preact/signals";
import type { Remote } from "comlink";
import type { Connection } from "../engine/connect.ts";
import { ask } from "../engine/engine.ts";
import { KeptExtras, keepExtras } from "../engine/extras.ts";
import type { Extras, Job } from "../engine/types.ts";
import { type Result, result } from "./check.ts";

/** A worker that has a copy of the engine's check. It is started by the first question about a result. */
const adviser = new KeptExtras();

effect(() => {
  if (!result.value) adviser.stop();
});

async function study({ texts, stream, stored }: Result, job: Required<Job>): Promise<Connection<Extras>> {
  const [connection, handed] = await Promise.all([keepExtras(job.signal), ask((engine) => engine.handOver())]);
  await connection.call((extras) => extras.study(texts, stream, job, stored, handed));
  return connection;
}

/** Asks about the present result: `advise((adviser) => adviser.findKeys(job), job)`. */
export async function advise<R>(use: (adviser: Remote<Extras>) => Promise<R>, job?: Job): Promise<R> {
  const checked = result.value;
  if (!checked) throw new Error("There is no finished check to go by.");
  return adviser.call(
    async (extras) => {
      job?.signal?.throwIfAborted();
      return use(extras);
    },
    (signal) => study(checked, { signal, onProgress: (done) => job?.onProgress?.(done) }),
  );
}
