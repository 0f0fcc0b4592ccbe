/** Reads a stream from a stream file, or from Salesforce's definitions, whose code loads late. */

import { signal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import type { Stream } from "../engine/types.ts";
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

/** Whether a file is a stream file or a definition, and not rows. */
export function describesStream(file: File): boolean {
  return /\.(json|ya?ml|xml)$/i.test(file.name);
}

/** A stream file can have none of these keys, so one that is merely wrong still gets a stream file's errors. */
async function isDefinition(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return true;
  return /"(sourceFields|dataLakeObjectInfo|dataStreams|components)"\s*:/i.test(await file.slice(0, HEAD_BYTES).text());
}

/** The dialogs for definitions. */
export const definitions = lazy(() => import("./definitions.tsx"));

/** Metadata describes a stream in two XML files. This is the last one that came alone, kept for the other to join. */
let unpaired: File | undefined;

/** `Orders.dataSourceObject-meta.xml` gives `dataSourceObject`. */
function metadataType({ name }: File): string | undefined {
  return /([^.]+?)(-meta)?\.xml$/i.exec(name)?.[1];
}

function areHalves(first: File, second: File): boolean {
  return metadataType(second) !== undefined && metadataType(second) !== metadataType(first);
}

function withPairingHint(error: unknown): unknown {
  if (!unpaired || !(error instanceof Error)) return error;
  return new Error(`${error.message} If the definition has a second XML file, drop that next.`);
}

async function read(files: File[], signal: AbortSignal): Promise<Imported | undefined> {
  const [file, another] = files;
  if (file && !(await Promise.all(files.map(isDefinition))).every(Boolean)) {
    if (another) throw new Error("Open one stream file at a time.");
    return { stream: await ask((engine) => engine.readStream(file)), notes: [] };
  }
  const { importStream } = await definitions.load();
  const other = unpaired && files.length === 1 && file && areHalves(unpaired, file) ? unpaired : undefined;
  unpaired = files.length === 1 && !other && file && metadataType(file) ? file : undefined;
  if (!other) return importStream(files, signal).catch((error) => Promise.reject(withPairingHint(error)));
  // The two may turn out to describe different streams.
  return importStream([other, ...files], signal).catch(() => importStream(files, signal));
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
