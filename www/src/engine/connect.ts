/** The page's side of a worker: calls that fail, instead of hanging, when the worker dies. */

import { type Remote, wrap } from "comlink";
import "./job.ts";
import type { Loaded } from "./load.ts";

/** The worker is gone, and all that it held. */
export class WorkerDied extends Error {
  override name = "WorkerDied";
  constructor() {
    super(
      "The check stopped unexpectedly. The browser may have run out of memory: close other tabs, or split the file.",
    );
  }
}

/** A running worker that serves a `T`. */
export interface Connection<T> {
  call<R>(use: (remote: Remote<T>) => Promise<R>): Promise<R>;
  /** Ends the worker, and fails the calls under way with `reason`. */
  end(reason: unknown): void;
}

/** Starts a worker on its module. `onDeath` is called if it ends other than through `end`. */
export function connect<T>({ worker, module }: Loaded, onDeath?: (error: WorkerDied) => void): Connection<T> {
  const remote = wrap<T>(worker);
  const life = new AbortController();

  function end(reason: unknown) {
    worker.terminate();
    life.abort(reason);
  }

  function die() {
    if (life.signal.aborted) return;
    const error = new WorkerDied();
    end(error);
    onDeath?.(error);
  }

  // A worker that the browser ends fires no event, but its lock is released.
  const lock = `rowcall-${Math.random()}`;
  worker.addEventListener("message", ({ data }) => data === "locked" && navigator.locks.request(lock, die));
  worker.addEventListener("error", die);
  worker.postMessage({ module, lock });

  function call<R>(use: (remote: Remote<T>) => Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      life.signal.throwIfAborted();
      const onEnd = () => reject(life.signal.reason);
      life.signal.addEventListener("abort", onEnd);
      // After a trap, nothing in the module's memory can be trusted.
      use(remote)
        .then(resolve, (error) => (error?.name === "RuntimeError" ? die() : reject(error)))
        .finally(() => life.signal.removeEventListener("abort", onEnd));
    });
  }

  return { call, end };
}
