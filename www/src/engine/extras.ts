import type { Remote } from "comlink";
import { type Connection, connect } from "./connect.ts";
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

/** Calls the late module, in a worker that lives for this one call. */
export async function askExtras<R>(use: (extras: Remote<Extras>) => Promise<R>, signal?: AbortSignal): Promise<R> {
  const done = new AbortController();
  try {
    return await (await keepExtras(AbortSignal.any(signal ? [signal, done.signal] : [done.signal]))).call(use);
  } finally {
    done.abort();
  }
}
