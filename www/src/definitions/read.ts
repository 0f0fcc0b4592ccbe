/** Reads a stream from a stream file, or from Salesforce's definitions, whose code loads late. */

import { signal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import type { Stream } from "../engine/types.ts";
import { late } from "../ui/late.ts";

/** A stream, and what its definitions had that it does not. */
export interface Imported {
  stream: Stream;
  notes: string[];
}

/** The last stream that was read, until its notes are dismissed. */
export const imported = signal<Imported | undefined>(undefined);

/** Enough of a JSON file to hold a definition's first telling key. */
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

/** Loads the dialogs for definitions. */
export function loadDefinitions() {
  return late(import("./definitions.tsx"));
}

async function read(files: File[], signal: AbortSignal): Promise<Imported | undefined> {
  const [file, another] = files;
  if (file && !(await Promise.all(files.map(isDefinition))).every(Boolean)) {
    if (another) throw new Error("Open one stream file at a time.");
    return { stream: await ask((engine) => engine.readStream(file)), notes: [] };
  }
  return (await loadDefinitions()).importStream(files, signal);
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
