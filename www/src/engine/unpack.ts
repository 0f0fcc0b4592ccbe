/** Turns files as they were saved into the UTF-8 text that the engine reads. */

import { proxy } from "comlink";
import { ask } from "./engine.ts";
import { askExtras } from "./extras.ts";
import type { FileOptions, Job, Overviews, Peek, TextFile } from "./types.ts";

/** The last unpacking of each file, so that a change of key or type does not repeat it. */
const unpacked = new WeakMap<File, { options: string; texts: TextFile[] }>();

async function unpack(file: File, options: FileOptions, { signal, onProgress }: Required<Job>): Promise<TextFile[]> {
  const last = unpacked.get(file);
  if (last?.options === JSON.stringify(options)) return last.texts;

  const report = proxy((done: number) => onProgress(done));
  const { encoding } = options;
  const decoded = encoding && (await ask((engine) => engine.decode(asItIs(file), encoding, { signal, onProgress })));
  const texts = decoded
    ? [decoded]
    : await askExtras((extras) => extras.unpack(file.name, file, options, report), signal);
  unpacked.set(file, { options: JSON.stringify(options), texts });
  return texts;
}

/** Whether a text is in windows-1252, and has not been read to its end. Only a check, or a look at its head, can use it. */
const isUnmeasured = (text: TextFile) => text.windows1252Blocks?.length === 0;

/** Makes texts fit for any use, by reading those that are unmeasured. */
export async function measure(texts: TextFile[], job?: Job): Promise<void> {
  for (const text of texts.filter(isUnmeasured)) {
    text.windows1252Blocks = [...(await ask((engine) => engine.measure(text, job)))];
  }
}

/** Makes texts fit for any use, with what their check has measured on its way. */
export function takeMeasures(texts: TextFile[], { measured }: Overviews): void {
  if (!measured) return;
  for (const [index, text] of texts.filter((text) => text.windows1252Blocks).entries()) {
    text.windows1252Blocks = measured[index];
  }
}

/** Frees a file's unpacked text. */
export function forgetUnpacked(file: File): void {
  unpacked.delete(file);
}

/** What this page has saved. It is UTF-8, whatever the stream says of the file that it was made from. */
const downloads: { stem: string; size: number }[] = [];

/** Notes a download, so that it is read as UTF-8 if it is dropped again. The browser may add a number to its name. */
export function noteDownload(name: string, { size }: Blob): void {
  downloads.push({ stem: name.replace(/\.\w+$/, ""), size });
}

/** Whether this page saved the file, and it has not changed size since. */
export function isDownload(file: File): boolean {
  return downloads.some(({ stem, size }) => file.size === size && file.name.startsWith(stem));
}

const asItIs = (file: File): TextFile => ({ name: file.name, text: file });

/** Reads the start of each file, to learn whether it must be unpacked. */
export function peek(files: File[], encoding?: string): Promise<Peek[]> {
  return ask((engine) => engine.peek(files.map(asItIs), encoding));
}

let early: { files: File[]; peeks: Promise<Peek[]> } | undefined;

/** Peeks at files that are about to be opened, while their stream is read. Their check can then start at once. */
export function peekEarly(files: File[]): void {
  early = files.length > 0 ? { files, peeks: peek(files) } : undefined;
  // Whatever went wrong is reported when they are opened.
  early?.peeks.catch(() => undefined);
}

function peekOnce(files: File[], encoding: string | undefined): Promise<Peek[]> {
  const isSame =
    !encoding && early?.files.length === files.length && early.files.every((file, at) => file === files[at]);
  const peeks = isSame ? early?.peeks : undefined;
  early = undefined;
  return peeks ?? peek(files, encoding);
}

type OptionsOf = (file: File) => FileOptions | undefined;

/** The texts in each file. Most files are text already, and are not copied; a zip archive may hold several. */
export async function textsOf(files: File[], optionsOf: OptionsOf, job: Required<Job>): Promise<TextFile[][]> {
  const texts = await textsToCheck(files, optionsOf, job);
  await measure(texts.flat(), job);
  return texts;
}

/** As `textsOf`, but a text may be unmeasured. That spares a check a read of its own. */
export async function textsToCheck(files: File[], optionsOf: OptionsOf, job: Required<Job>): Promise<TextFile[][]> {
  // The engine looks at a batch as a whole, since a problem file changes how the files beside it are read.
  const peeks = new Map<string | undefined, Peek[]>();
  const texts = [];
  for (const [index, file] of files.entries()) {
    const { encoding: stated, sheet, members = [] } = optionsOf(file) ?? {};
    const declared = isDownload(file) ? undefined : stated;
    if (!peeks.has(declared)) peeks.set(declared, await peekOnce(files, declared));
    const { packed, mayBeDownload } = peeks.get(declared)?.[index] ?? {};
    const read = (encoding?: string) => unpack(file, { sheet, members, encoding }, job);
    const asDeclared = packed ? await read(declared) : [asItIs(file)];
    texts.push(mayBeDownload && asDeclared.some(({ packing }) => packing?.misdecodedUtf8) ? await read() : asDeclared);
  }
  return texts;
}

/** The texts in files that are all read one way. */
export async function asText(files: File[], options: FileOptions | undefined, job: Required<Job>): Promise<TextFile[]> {
  return (await textsOf(files, () => options, job)).flat();
}
