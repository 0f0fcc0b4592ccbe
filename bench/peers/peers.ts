/** The peers, each doing Rowcall's core work on the picked file. Their start-up is over before they are timed. */

import * as duckdb from "@duckdb/duckdb-wasm";
import duckWorker from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import duckModule from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import * as olderDuckdb from "duckdb-wasm-with-parquet";
import olderWorker from "duckdb-wasm-with-parquet/dist/duckdb-browser-eh.worker.js?url";
import olderModule from "duckdb-wasm-with-parquet/dist/duckdb-eh.wasm?url";
import Papa from "papaparse";
import { countsOf, duckQuery } from "../query.ts";
import type { Counts, Kind, Shape } from "../workloads.ts";

/** What is used of DuckDB-Wasm, which both versions have. */
interface Duck
  extends Pick<duckdb.AsyncDuckDB, "instantiate" | "registerFileHandle" | "registerFileBuffer" | "dropFile"> {
  connect(): Promise<duckdb.AsyncDuckDBConnection | olderDuckdb.AsyncDuckDBConnection>;
}

async function start(duck: Duck, module: string): Promise<(file: File, shape: Shape) => Promise<Counts>> {
  await duck.instantiate(new URL(module, location.href).href);
  const connection = await duck.connect();
  await connection.query("SET autoload_known_extensions = false");
  return async (file, shape) => {
    // A Parquet file is read in many small pieces, which is slow unless it is in memory.
    if (file.name.endsWith(".parquet"))
      await duck.registerFileBuffer(file.name, new Uint8Array(await file.arrayBuffer()));
    else await duck.registerFileHandle(file.name, file, duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true);
    const [row] = (await connection.query(duckQuery(shape, file.name))).toArray();
    await duck.dropFile(file.name);
    return countsOf(row.toJSON());
  };
}

function isDay(text: string): boolean {
  const [month, day] = [Number(text.slice(5, 7)), Number(text.slice(8, 10))];
  return (
    month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(Number(text.slice(0, 4)), month, 0)).getUTCDate()
  );
}

const CONVERTS: Partial<Record<Kind, (text: string) => boolean>> = {
  number: (text) => !Number.isNaN(Number(text)),
  date: (text) => /^\d{4}-\d\d-\d\d$/.test(text) && isDay(text),
  datetime: (text) => /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ$/.test(text) && isDay(text),
  boolean: (text) => text === "true" || text === "false",
};

const PEERS = {
  duckdb: await start(new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker(duckWorker)), duckModule),

  /** Later versions fetch their Parquet reader from the internet. This one has it built in. */
  duckdbWithParquet: await start(
    new olderDuckdb.AsyncDuckDB(new olderDuckdb.VoidLogger(), new Worker(olderWorker)),
    olderModule,
  ),

  papaparse(file: File, { columns, key }: Shape): Promise<Counts> {
    const counts = { records: 0, nullKeys: 0, duplicates: 0, failed: 0 };
    const parts = key.map((part) => columns.findIndex(([name]) => name === part));
    const tests = columns.map(([, kind]) => CONVERTS[kind]);
    const seen = new Set<string>();
    const judge = (cells: string[]): void => {
      const id = parts.map((place) => cells[place]).join("|");
      if (id === key.join("|")) return;
      counts.records++;
      if (id === "") counts.nullKeys++;
      else if (seen.size === seen.add(id).size) counts.duplicates++;
      if (cells.some((text, place) => text !== "" && tests[place]?.(text) === false)) counts.failed++;
    };
    return new Promise((resolve, reject) => {
      const chunk = ({ data }: Papa.ParseResult<string[]>): void => data.forEach(judge);
      Papa.parse<string[]>(file, {
        delimiter: ",",
        skipEmptyLines: true,
        chunk,
        complete: () => resolve(counts),
        error: reject,
      });
    });
  },

  /** Only reads the bytes, the fastest way there is: the floor under every other side. */
  async read(file: File): Promise<undefined> {
    const reader = file.stream().getReader({ mode: "byob" });
    let view: Uint8Array<ArrayBuffer> | undefined = new Uint8Array(1 << 20);
    while (view?.length) view = (await reader.read(new Uint8Array(view.buffer))).value;
  },
};

export type Peer = keyof typeof PEERS;

declare global {
  var runPeer: (peer: Peer, shape: Shape) => Promise<{ ms: number; counts: Counts | undefined }>;
}

globalThis.runPeer = async (peer, shape) => {
  const file = document.querySelector("input")?.files?.[0];
  if (!file) throw new Error("No file was picked.");
  const start = performance.now();
  const counts = await PEERS[peer](file, shape);
  return { ms: performance.now() - start, counts };
};
