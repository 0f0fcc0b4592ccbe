/** Reads a stream from a stream file, or from Salesforce's definitions, whose code loads late. */

import { signal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import type { Stream } from "../engine/types.ts";
import { messageOf } from "../ui/format.ts";
import { lazy } from "../ui/lazy.ts";

/** A stream, and what its definitions had that it does not. */
export interface Imported {
  stream: Stream;
  notes: string[];
}

/** The last stream that was read, until its notes are dismissed. */
export const imported = signal<Imported | undefined>(undefined);

/** Enough of a JSON file to hold the first key that only a definition has. */
const HEAD_BYTES = 4 << 20;

let reading: AbortController | undefined;

/** The `.json` files that were found to hold records, as they came in. */
export const jsonRecords = new WeakSet<File>();

/** The `.json` files that were found to be stream files, as they came in, each with its stream. */
export const streamFiles = new WeakMap<File, Stream>();

/** Whether a file is a stream file or a definition, and not rows. */
export function describesStream(file: File): boolean {
  return /\.(json|ya?ml|xml)$/i.test(file.name) && !jsonRecords.has(file);
}

/** A stream file can have none of these keys, so one that is merely wrong still gets a stream file's errors. */
async function isDefinition(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return true;
  return /"(sourceFields|dataLakeObjectInfo|dataStreams|components)"\s*:/i.test(await file.slice(0, HEAD_BYTES).text());
}

/** The dialogs for definitions. */
export const definitions = lazy(() => import("./definitions.tsx"));

/** Metadata describes a stream in two XML files. These came alone, the latest first, and wait for their other halves. */
let unpaired: File[] = [];

/** Whether one file's text names the other, as a template names its object. A file that is gone names nothing. */
async function mentions(file: File, other: File): Promise<boolean> {
  const text = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  return text.includes(`>${other.name.split(".")[0]}<`);
}

/** The file that came earlier and describes the same stream, if any. Otherwise this one is kept for it. */
async function otherHalfOf(file: File): Promise<File | undefined> {
  const kind = ({ name }: File) => name.slice(name.indexOf("."));
  unpaired = unpaired.filter(({ name }) => name !== file.name);
  for (const other of unpaired.filter((other) => kind(other) !== kind(file))) {
    if (!(await mentions(file, other)) && !(await mentions(other, file))) continue;
    unpaired = unpaired.filter((waiting) => waiting !== other);
    return other;
  }
  unpaired.unshift(file);
  return undefined;
}

async function read(files: File[], signal: AbortSignal): Promise<Imported | undefined> {
  const [file, another] = files;
  const known = file && !another && streamFiles.get(file);
  if (known) return { stream: known, notes: [] };
  if (file && !(await Promise.all(files.map(isDefinition))).every(Boolean)) {
    if (another) throw new Error("Open one stream file at a time.");
    return { stream: await ask((engine) => engine.readStream(file)), notes: [] };
  }
  const { importStream } = await definitions.load();
  if (!file || another || !/\.xml$/i.test(file.name)) return importStream(files, signal);
  const other = await otherHalfOf(file);
  if (other) return importStream([other, file], signal);
  return importStream(files, signal).catch((error) => {
    throw new Error(`${messageOf(error)} If the definition has a second XML file, drop that next.`);
  });
}

/** The stream that the files describe. There is none if the user cancels a question, or opens another meanwhile. */
export async function readStream(files: File[]): Promise<Stream | undefined> {
  reading?.abort();
  reading = new AbortController();
  const { signal } = reading;
  const result = await read(files, signal).catch((error) => {
    if (!signal.aborted) throw error;
  });
  if (!result || signal.aborted) return undefined;
  imported.value = result;
  return result.stream;
}
