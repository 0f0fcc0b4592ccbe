/** The worker that holds a project's files and results. It starts at the first call, and again after it dies. */

import type { Remote } from "comlink";
import { type Connection, WorkerDied } from "../../engine/connect.ts";
import { keepExtras } from "../../engine/extras.ts";
import type { Extras } from "../../engine/types.ts";

/** Dropped files, by path. */
export type Files = ReadonlyMap<string, File>;

export const NO_FILES: Files = new Map();

interface Running {
  lifetime: AbortController;
  connection: Promise<Connection<Extras>>;
  files: Files;
}

let running: Running | undefined;

function start(): Running {
  const lifetime = new AbortController();
  return { lifetime, connection: keepExtras(lifetime.signal), files: NO_FILES };
}

/** Ends the worker, which frees its memory. */
export function stopWorker(): void {
  running?.lifetime.abort();
  running = undefined;
}

/** Calls the worker. Given `files`, it first makes those the worker's files; results for unchanged ones are kept. */
export async function askProject<R>(use: (extras: Remote<Extras>) => Promise<R>, files?: Files): Promise<R> {
  running ??= start();
  const worker = running;
  let connection: Connection<Extras> | undefined;
  try {
    connection = await worker.connection;
    return await connection.call(async (extras) => {
      const [held, wanted] = [worker.files, files ?? worker.files];
      if (held === wanted) return use(extras);
      worker.files = wanted;
      const removed = [...held.keys()].filter((path) => !wanted.has(path));
      const added = [...wanted].filter(([path, file]) => held.get(path) !== file);
      await Promise.all([
        extras.removeProjectFiles(removed),
        extras.addProjectFiles(added.map(([path, file]) => ({ path, file }))),
      ]);
      return use(extras);
    });
  } catch (error) {
    if (running === worker && (!connection || error instanceof WorkerDied)) stopWorker();
    throw error;
  }
}
