/** The one `Engine`, in a worker that is started at page load and again after it dies. */

import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import { messageOf } from "../ui/format.ts";
import { type Connection, connect } from "./connect.ts";
import { loadEngine } from "./load.ts";
import type { Engine } from "./types.ts";

/** The latest error that the engine's check did not survive: its worker died, or its file changed. */
export const fatalError = signal<Error | undefined>(undefined);

let connection: Promise<Connection<Engine>> | undefined;

async function start(): Promise<Connection<Engine>> {
  try {
    return connect<Engine>(await loadEngine(), (error) => {
      connection = undefined;
      fatalError.value = error;
    });
  } catch (error) {
    connection = undefined;
    throw new Error(`Rowcall could not start. It needs a current browser, and all its files (${messageOf(error)}).`);
  }
}

/** Calls the engine: `ask((engine) => engine.rows(...))`. Calls reach it in the order that they were made. */
export async function ask<R>(use: (engine: Remote<Engine>) => Promise<R>): Promise<R> {
  connection ??= start();
  return (await connection).call(use);
}

/** Milliseconds that a cancelled check has to stop. One row of a very heavy formula can take longer. */
const CANCEL_TIMEOUT = 120;

/** The connection once `work` on it has stopped, or else a new one. */
async function idleConnection(busy: Promise<Connection<Engine>>, work: Promise<unknown>): Promise<Connection<Engine>> {
  const late = new Promise((resolve) => setTimeout(resolve, CANCEL_TIMEOUT, "late"));
  if ((await Promise.race([Promise.allSettled([work]), late])) !== "late") return busy;
  (await busy).end(new DOMException("The check was cancelled.", "AbortError"));
  return start();
}

/** As `ask`, for a check. The engine holds nothing else meanwhile, so one that will not stop is replaced. */
export function askToCheck<R>(use: (engine: Remote<Engine>) => Promise<R>, signal: AbortSignal): Promise<R> {
  const work = ask(use);
  const onAbort = () => {
    connection &&= idleConnection(connection, work);
  };
  signal.addEventListener("abort", onAbort);
  return work.finally(() => signal.removeEventListener("abort", onAbort));
}
