/** A project's stream as the snapshot that its usual view takes, and back. */

import type { FileOptions, Stream } from "../../engine/types.ts";
import { EMPTY, PLAIN_TEXT, type Reading, type Snapshot } from "../../state/snapshot.ts";
import type { ProjectStream, StreamFiles } from "../types.ts";
import type { Files } from "./worker.ts";

/** A dropped file and its path. */
interface Source {
  path: string;
  file: File;
}

/** What each file of a stream's view stands for. Two sheets of one workbook need a `File` each. */
const sources = new WeakMap<File, Source>();

/** The dropped file that holds a table such as `book.xlsx/Orders`, and the table's name in it. */
export function locate(files: Files, table: string): (Source & { part: string }) | undefined {
  for (let end = table.length; end > 0; end = table.lastIndexOf("/", end - 1)) {
    const path = table.slice(0, end);
    const file = files.get(path);
    if (file) return { path, file, part: table.slice(end + 1) };
  }
  return undefined;
}

/** A file for each table, and how to read it. Members of one zip share theirs. */
function open(files: Files, tables: string[]): Map<File, Reading> {
  const readings = new Map<string, [File, Reading]>();
  for (const { path, file, part } of tables.flatMap((table) => locate(files, table) ?? [])) {
    const isMember = part !== "" && /\.zip$/i.test(path);
    const key = isMember ? path : `${path}/${part}`;
    const [handle = new File([file], file.name), { members = [] } = {}] = readings.get(key) ?? [];
    sources.set(handle, { path, file });
    readings.set(key, [handle, isMember ? { members: [...members, part] } : part ? { sheet: part } : {}]);
  }
  return new Map(readings.values());
}

/** The tables of a snapshot, by their paths in the project, and the dropped files that hold them. */
export interface Tables {
  files: string[];
  earlier: string[];
  earlierIsSource: boolean;
  sources: Map<string, File>;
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
    sources: used,
  };
}

export function sameTables(a: Omit<Tables, "sources">, b: Omit<Tables, "sources">): boolean {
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

/** The snapshot of a stream with its files. It keeps the files of `shown` if they are the same, and so its results. */
export function snapshotOf(
  { stream, earlierIsSource = false }: ProjectStream,
  found: StreamFiles,
  dropped: Files,
  shown = EMPTY,
): Snapshot {
  const setup = { stream, standing: "settled", needsGuess: false } as const;
  const had = tablesOf(shown, dropped);
  const isUnchanged = [...had.sources].every(([path, file]) => dropped.get(path) === file);
  if (isUnchanged && sameTables(had, { ...found, earlierIsSource }) && streamOf(shown) === shown.setup.stream)
    return { ...shown, setup };

  const readings = open(dropped, found.files);
  const earlier = [...open(dropped, found.earlier).keys()];
  return {
    setup,
    batch: { ...EMPTY.batch, files: [...readings.keys()], readings },
    check: {
      confirmed: true,
      earlier: earlier.length > 0 ? { files: earlier, kind: earlierIsSource ? "source" : "sent" } : undefined,
    },
  };
}
