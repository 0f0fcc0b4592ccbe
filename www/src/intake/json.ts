/** Recognises JSON records, among dropped files and in pasted text. */

import { jsonRecords, streamFiles } from "../definitions/read.ts";
import { ask } from "../engine/engine.ts";
import { askExtras } from "../engine/extras.ts";
import { pathOf } from "./folders.ts";

/** The files that have been looked into. */
const seen = new WeakSet<File>();

/** Adds the files that hold records to `jsonRecords`, and stream files, which need no late module, to `streamFiles`. */
export async function findJsonRecords(files: File[]): Promise<void> {
  const unknown: File[] = [];
  for (const file of files.filter((file) => /\.json$/i.test(file.name) && !seen.has(file))) {
    seen.add(file);
    const stream = await ask((engine) => engine.readStream(file)).catch(() => undefined);
    if (stream) streamFiles.set(file, stream);
    else unknown.push(file);
  }
  if (unknown.length === 0) return;
  const look = askExtras(async (extras) => {
    for (const file of unknown) {
      const content = await extras.jsonContent(file.name, file);
      // In a folder, a lone object is a manifest or the like.
      if (content === "records" || (content === "object" && !pathOf(file).includes("/"))) jsonRecords.add(file);
    }
  });
  // Whatever went wrong is reported when the file is opened.
  await look.catch(() => undefined);
}

/** Whether pasted text is a `curl` command. It may hold a token, so it is never opened as rows. */
export function isCurl(text: string): boolean {
  return /^\s*(\$ )?curl(\.exe)? /.test(text);
}

/** The JSON in pasted text: all of it, or the body of a `curl` command if that is in plain single quotes. */
export function pastedJson(text: string): string | undefined {
  if (/^\s*(\[\s*)?\{\s*"/.test(text)) return text;
  const body = /\s(?:-d|--data(?:-raw|-binary)?|--json)\s+'(\s*[[{](?:[^']|'\\'')*)'(?=\s|$)/;
  return isCurl(text) ? body.exec(text)?.[1]?.replaceAll("'\\''", "'") : undefined;
}
