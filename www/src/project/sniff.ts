/** Quick tests on dropped files, which spare a single file the wait for the code of projects. */

import { pathOf } from "../intake/folders.ts";

/** The largest project file that is looked at, in bytes. */
const HEAD_BYTES = 16 << 20;

/** Whether a file is named like a zip or a workbook, which may hold several tables. */
export function mayHaveParts({ name }: File): boolean {
  return /\.(zip|xls[xm])$/i.test(name);
}

export function isInFolder(file: File): boolean {
  return pathOf(file).includes("/");
}

/** Whether a file is worth showing to the engine as a project file. */
export async function mayBeProjectFile(file: File): Promise<boolean> {
  return /\.json$/i.test(file.name) && /"kind"\s*:\s*"project"/.test(await file.slice(0, HEAD_BYTES).text());
}
