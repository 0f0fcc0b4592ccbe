/** A project's stream as the snapshot that its usual view takes, and back. */

import type { FileOptions, Stream } from "../../engine/types.ts";
import { EMPTY, PLAIN_TEXT, type Reading, type Snapshot } from "../../state/snapshot.ts";
import type { ProjectStream, StreamFiles } from "../types.ts";
import type { Step } from "./history.ts";
import { type Edits, type Files, locate } from "./worker.ts";

/** A dropped file and its path. */
interface Source {
  path: string;
  file: File;
}

/** What each file of a stream's view stands for. Two sheets of one workbook need a `File` each. */
const sources = new WeakMap<File, Source>();

/** A file for each table, and how to read it. */
function open(files: Files, tables: string[]): { table: string; handle: File; reading: Reading }[] {
  return tables.flatMap((table) => {
    const found = locate(files, table);
    if (!found) return [];
    const { path, file, part } = found;
    const handle = new File([file], file.name);
    sources.set(handle, { path, file });
    return { table, handle, reading: !part ? {} : /\.zip$/i.test(path) ? { members: [part] } : { sheet: part } };
  });
}

/** The tables of a snapshot, by their paths in the project, and the dropped files that hold them. */
export interface Tables {
  files: string[];
  earlier: string[];
  earlierIsSource: boolean;
  sources: Map<string, File>;
  edits: Edits;
}

/** A file that was added in the stream's view gets a path that no other file among `dropped` has. */
export function tablesOf({ batch, check }: Snapshot, dropped: Files): Tables {
  const used = new Map<string, File>();
  function pathOf(handle: File): string {
    let source = sources.get(handle);
    for (let copy = 1; !source; copy++) {
      const path = copy === 1 ? handle.name : `${copy}/${handle.name}`;
      if (!dropped.has(path) && !used.has(path)) source = { path, file: handle };
    }
    sources.set(handle, source);
    used.set(source.path, source.file);
    return source.path;
  }
  function partsOf(handle: File): string[] {
    const [path, { sheet, members = [] }] = [pathOf(handle), batch.readings.get(handle) ?? {}];
    const parts = sheet === undefined ? members : [sheet];
    return parts.length > 0 ? parts.map((part) => `${path}/${part}`) : [path];
  }
  const { files: earlier = [], kind } = check.earlier ?? {};
  return {
    files: batch.files.flatMap(partsOf),
    earlier: earlier.map(pathOf),
    earlierIsSource: kind === "source",
    edits: new Map([...batch.edits].map(([handle, texts]) => [partsOf(handle)[0] ?? "", texts])),
    sources: used,
  };
}

export function sameTables(a: Omit<Tables, "sources" | "edits">, b: typeof a): boolean {
  const text = ({ files, earlier, earlierIsSource }: typeof a) =>
    JSON.stringify([files.toSorted(), earlier.toSorted(), earlierIsSource]);
  return text(a) === text(b);
}

/** The options that are about how a table is read, and not about which one. */
function optionsOf({ sheet: _sheet, members: _members, ...options }: Reading): FileOptions {
  return options;
}

/** The stream of a snapshot. A project reads all the files of a stream one way, so a file's options go to the stream. */
export function streamOf({ setup: { stream }, batch }: Snapshot): Stream {
  const own = [...batch.readings.values()].filter((reading) => reading !== PLAIN_TEXT).map(optionsOf);
  if (own.every((options) => Object.keys(options).length === 0)) return stream;
  return { ...stream, file: Object.assign({}, stream.file, ...own) };
}

/** The snapshot of a stream with its files. It keeps what is the same of `shown`, and so that snapshot's results. */
export function snapshotOf(
  entry: ProjectStream,
  found: StreamFiles,
  { files, edits }: Step,
  shown: Snapshot,
): Snapshot {
  const { stream, earlierIsSource = false } = entry;
  const setup = { stream, standing: "settled", needsGuess: false } as const;
  const had = tablesOf(shown, files);
  const hasSameFiles =
    sameTables(had, { ...found, earlierIsSource }) &&
    had.files.length === shown.batch.files.length &&
    [...had.sources].every(([path, file]) => files.get(path) === file);
  const editsOf = (pairs: [File, string | undefined][]) =>
    new Map(pairs.flatMap(([handle, table = ""]) => (edits.has(table) ? [[handle, edits.get(table) ?? []]] : [])));

  if (hasSameFiles && streamOf(shown) === shown.setup.stream) {
    if (had.files.every((table) => had.edits.get(table) === edits.get(table))) return { ...shown, setup };
    const pairs = shown.batch.files.map((handle, index): [File, string | undefined] => [handle, had.files[index]]);
    return { ...shown, setup, batch: { ...shown.batch, edits: editsOf(pairs) } };
  }
  const tables = open(files, found.files);
  const earlier = open(files, found.earlier).map(({ handle }) => handle);
  return {
    setup,
    batch: {
      ...EMPTY.batch,
      files: tables.map(({ handle }) => handle),
      readings: new Map(tables.map(({ handle, reading }) => [handle, reading])),
      edits: editsOf(tables.map(({ handle, table }) => [handle, table])),
    },
    check: {
      confirmed: true,
      earlier: earlier.length > 0 ? { files: earlier, kind: earlierIsSource ? "source" : "sent" } : undefined,
    },
  };
}
