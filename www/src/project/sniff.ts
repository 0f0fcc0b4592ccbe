/** Quick tests on dropped files, which spare a single file the wait for the code of projects. */

import { describesStream, streamFiles } from "../definitions/read.ts";
import { pathOf } from "../intake/folders.ts";

/** How much of a JSON file is looked at, in bytes. */
const HEAD_BYTES = 16 << 20;

/** Whether a file is named like a zip or a workbook, which may hold several tables. */
export function mayHaveParts({ name }: File): boolean {
  return /\.(zip|xls[xm])$/i.test(name);
}

export function isInFolder(file: File): boolean {
  return pathOf(file).includes("/");
}

/** Whether a file is named like a stream's definition. A retrieve in the Metadata API's format has no `.xml` on those. */
export function mayBeDefinition(file: File): boolean {
  return describesStream(file) || /\.dataStreamDefinition$/i.test(file.name);
}

async function isJsonWith(file: File, member: RegExp): Promise<boolean> {
  return describesStream(file) && /\.json$/i.test(file.name) && member.test(await file.slice(0, HEAD_BYTES).text());
}

/** Whether a file is worth showing to the engine as a project file. */
export async function mayBeProjectFile(file: File): Promise<boolean> {
  return !streamFiles.has(file) && isJsonWith(file, /"kind"\s*:\s*"project"/);
}

/** The same for a stream file. */
export function mayBeStreamFile(file: File): Promise<boolean> {
  return isJsonWith(file, /"version"\s*:\s*\d/);
}
