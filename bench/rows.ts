/** What the generators of files share. */

import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

export const DATA = join("target", "bench");

/** Gives whole numbers below `n`. */
export type Random = (n: number) => number;

/** A linear congruential generator, read from its high bits. */
export function seeded(seed: number): Random {
  let state = seed;
  return (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * n);
  };
}

export const pad = (n: number, width = 2): string => String(n).padStart(width, "0");

export function writeRows(path: string, header: string, rows: number, line: (row: number) => string): void {
  const file = openSync(path, "w");
  let pending = `${header}\n`;
  for (let row = 0; row < rows; row++) {
    pending += `${line(row)}\n`;
    if (pending.length > 1 << 20 || row === rows - 1) {
      writeSync(file, pending);
      pending = "";
    }
  }
  closeSync(file);
}
