import type { Remote } from "comlink";
import { type Connection, connect, WorkerDied } from "./connect.ts";
import { loadExtras } from "./load.ts";
import type { Extras } from "./types.ts";

/** Starts the late module in a worker that lives until `signal` aborts. That cancels, and gives back its memory. */
export async function keepExtras(signal: AbortSignal): Promise<Connection<Extras>> {
  const connection = connect<Extras>(await loadExtras());
  const end = () => connection.end(signal.reason);
  if (signal.aborted) end();
  else signal.addEventListener("abort", end);
  return connection;
}

type Start = (signal: AbortSignal) => Promise<Connection<Extras>>;

/** A worker of the late module that is started by the first call, and kept for the next. */
export class KeptExtras {
  #kept: { lifetime: AbortController; ready: Promise<Connection<Extras>> } | undefined;

  async call<R>(use: (extras: Remote<Extras>) => Promise<R>, start: Start = keepExtras): Promise<R> {
    const lifetime = new AbortController();
    this.#kept ??= { lifetime, ready: start(lifetime.signal) };
    const asked = this.#kept;
    let connection: Connection<Extras> | undefined;
    try {
      connection = await asked.ready;
      return await connection.call(use);
    } catch (error) {
      // The next call starts afresh if this worker never started, or has died.
      if (this.#kept === asked && (!connection || error instanceof WorkerDied)) this.stop();
      throw error;
    }
  }

  stop(): void {
    this.#kept?.lifetime.abort();
    this.#kept = undefined;
  }
}

/** Calls the late module, in a worker that lives for this one call. */
export async function askExtras<R>(use: (extras: Remote<Extras>) => Promise<R>, signal?: AbortSignal): Promise<R> {
  const done = new AbortController();
  try {
    return await (await keepExtras(AbortSignal.any(signal ? [signal, done.signal] : [done.signal]))).call(use);
  } finally {
    done.abort();
  }
}
