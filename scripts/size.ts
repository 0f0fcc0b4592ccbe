/** Holds the site's first load to its budget. A browser test confirms that the late files really do load late. */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LATE_FILE } from "./late.ts";
import { fail } from "./shell.ts";

const BUDGET = 750_000;

const files = readdirSync("dist", { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(join("dist", name)).isFile() && !LATE_FILE.test(name))
  .map((name) => ({ name, bytes: gzipSync(readFileSync(join("dist", name)), { level: 9 }).length }))
  .sort((a, b) => b.bytes - a.bytes);
const total = files.reduce((sum, file) => sum + file.bytes, 0);

const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;
for (const { name, bytes } of files) console.log(`${kilobytes(bytes)}  ${name}`);
console.log(`${kilobytes(total)}  first load, gzipped`);

if (total > BUDGET) fail(`The first load is over its budget of ${BUDGET / 1000} KB.`);
