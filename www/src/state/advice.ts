/** Remedies, keys, profiles and formula trials. They run in a worker of their own, so the grid never waits on them. */

import { effect } from "@preact/signals";
import type { Remote } from "comlink";
import { type Connection, WorkerDied } from "../engine/connect.ts";
import { ask } from "../engine/engine.ts";
import { keepExtras } from "../engine/extras.ts";
import type { Extras, Job } from "../engine/types.ts";
import { type Result, result } from "./check.ts";

/** A worker that has a copy of the engine's check. It is started by the first question about a result. */
let adviser: { lifetime: AbortController; ready: Promise<Connection<Extras>> } | undefined;

function stopAdviser(): void {
  adviser?.lifetime.abort();
  adviser = undefined;
}

effect(() => {
  if (!result.value) stopAdviser();
});

async function study({ texts, stream, stored }: Result, job: Required<Job>): Promise<Connection<Extras>> {
  const [connection, handed] = await Promise.all([keepExtras(job.signal), ask((engine) => engine.handOver())]);
  await connection.call((extras) => extras.study(texts, stream, job, stored, handed));
  return connection;
}

/** Asks about the present result: `advise((adviser) => adviser.findKeys(job), job)`. */
export async function advise<R>(use: (adviser: Remote<Extras>) => Promise<R>, job?: Job): Promise<R> {
  if (!result.value) throw new Error("There is no finished check to go by.");
  if (!adviser) {
    const lifetime = new AbortController();
    adviser = {
      lifetime,
      ready: study(result.value, { signal: lifetime.signal, onProgress: (done) => job?.onProgress?.(done) }),
    };
  }
  const asked = adviser;
  let connection: Connection<Extras> | undefined;
  try {
    connection = await asked.ready;
    job?.signal?.throwIfAborted();
    return await connection.call(use);
  } catch (error) {
    // The next question starts afresh if this worker never started, or has died.
    if (adviser === asked && (!connection || error instanceof WorkerDied)) stopAdviser();
    throw error;
  }
}
