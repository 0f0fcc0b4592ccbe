/** The worker that holds a project's files and links. It starts at the first call, and again after it dies. */

import { proxy, type Remote } from "comlink";
import { type Connection, WorkerDied } from "../../engine/connect.ts";
import { keepExtras } from "../../engine/extras.ts";
import type { Extras, RowEdit } from "../../engine/types.ts";
import { Pool } from "./pool.ts";

/** Dropped files, by path. */
export type Files = ReadonlyMap<string, File>;

export const NO_FILES: Files = new Map();

/** Edits by hand, by the path of their table, with a list for each of its texts. */
export type Edits = ReadonlyMap<string, RowEdit[][]>;

export const NO_EDITS: Edits = new Map();

/** The dropped file that holds a table such as `book.xlsx/Orders`, and the table's name in it. */
export function locate(files: Files, table: string): { path: string; file: File; part: string } | undefined {
  for (let end = table.length; end > 0; end = table.lastIndexOf("/", end - 1)) {
    const path = table.slice(0, end);
    const file = files.get(path);
    if (file) return { path, file, part: table.slice(end + 1) };
  }
  return undefined;
}

interface Running {
  lifetime: AbortController;
  connection: Promise<Connection<Extras>>;
  files: Files;
  /** The tables that it has been given edits for. */
  edited: string[];
}

let running: Running | undefined;

async function connectWithPool(lifetime: AbortController): Promise<Connection<Extras>> {
  const connection = await keepExtras(lifetime.signal);
  await connection.call((extras) => extras.useStreamPool(proxy(new Pool(lifetime))));
  return connection;
}

function start(): Running {
  const lifetime = new AbortController();
  return { lifetime, connection: connectWithPool(lifetime), files: NO_FILES, edited: [] };
}

/** Ends the worker and its pool, which frees their memory. */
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

/** Makes `files` and `edits` the worker's. Edits that it has already cost no new check. */
export function giveEdits(files: Files, edits: Edits): Promise<unknown> {
  return askProject((extras) => {
    const cleared = (running?.edited ?? []).filter((table) => !edits.has(table) && locate(files, table));
    if (running) running.edited = [...edits.keys()];
    return Promise.all(
      [...cleared, ...edits.keys()].map((table) => extras.setProjectEdits(table, edits.get(table) ?? [])),
    );
  }, files);
}
