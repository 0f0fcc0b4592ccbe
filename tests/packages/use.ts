/** Uses an installed npm package in each of its three ways. The library's examples are the ones in its manual. */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { build, preview } from "vite";
import { findBrowser } from "../../scripts/browsers.ts";
import { run } from "../../scripts/shell.ts";
import { workbook, zip } from "../browser/workbook.ts";

/** The verdict on the sample. */
export const HEADLINE = "406 rows: 371 load, 35 go to PR_Orders";

/** Puts the sample in a folder, and gives its path. */
export function addSample(folder: string): string {
  const path = join(folder, "orders.csv");
  cpSync("www/sample-orders.csv", path);
  return path;
}

/** The first code under a heading of the manual. */
function example(heading: string): string {
  const section = readFileSync("docs/library.md", "utf8").split(`## ${heading}`)[1] ?? "";
  const code = /```\w+\r?\n(.*?)```/s.exec(section)?.[1];
  assert.ok(code, `docs/library.md has no example under "${heading}".`);
  return code;
}

function inNode(project: string): void {
  writeFileSync(join(project, "check.js"), example("In Node"));
  const printed = execFileSync(process.execPath, ["check.js"], { cwd: project, encoding: "utf8" });
  assert.ok(printed.startsWith(HEADLINE), printed);

  const misuse = "// @ts-expect-error: the types must be real ones, not any\noriginal.summary.nonsense;\n";
  writeFileSync(join(project, "typed.ts"), example("In Node") + misuse);
  const types = { types: ["node"], typeRoots: [resolve("node_modules/@types")] };
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "esnext", ...types };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  run("tsc", ["--project", project]);
}

/** Checks each file that it is given, in its encoding if one follows a colon, and then that file's ready file. */
const CHECK_EACH = `
import { openAsBlob } from "node:fs";
import { createEngine } from "rowcall";

const engine = await createEngine();
for (const [name, encoding] of process.argv.slice(2).map((argument) => argument.split(":"))) {
  const files = [{ name, text: await openAsBlob(name) }];
  const stream = await engine.infer(files, { version: 1, file: { encoding } });
  const { records, added } = (await engine.check(files, stream)).original.summary;
  const ready = [{ name: (await engine.readyTerms({})).readyName, text: await engine.readyFile({}) }];
  const again = (await engine.check(ready, { ...stream, file: {} })).original.summary;
  console.log(ready[0].name, records, added, again.records, (await ready[0].text.text()).includes("Zoë"));
}
`;

/** Every format that the page takes, of which only plain CSV may do without the second module. */
function everyFormat(project: string): void {
  const rows = [["order_id", "name"], ...["A1", "A2", "A3", "A4", "A5", "A5"].map((id) => [id, "Zoë"])];
  const text = rows.map((row) => `${row.join(",")}\n`).join("");
  const files = {
    "plain.csv": text,
    "wide.csv": Buffer.from(`\ufeff${text}`, "utf16le"),
    "western.csv:windows-1252": Buffer.from(text, "latin1"),
    "packed.csv.gz": gzipSync(text),
    "zipped.zip": zip({ "zipped.csv": text }),
    "book.xlsx": workbook({ Orders: rows }),
    "request.json": JSON.stringify({ data: rows.slice(1).map(([order_id, name]) => ({ order_id, name })) }),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(project, name.replace(/:.*/, "")), bytes);
  cpSync("tests/fixtures/orders.parquet", join(project, "orders.parquet"));
  writeFileSync(join(project, "each.js"), CHECK_EACH);
  const check = (...names: string[]) =>
    execFileSync(process.execPath, ["each.js", ...names], { cwd: project, encoding: "utf8" })
      .trim()
      .split("\n");

  const ready = ["plain", "wide", "western", "packed", "zipped", "book"].map((stem) => `${stem}-ready.csv`);
  const expected = [...ready, "request-ready.json"].map((name) => `${name} 6 5 5 true`);
  assert.deepEqual(check(...Object.keys(files)), expected);
  assert.match(check("orders.parquet").join(), /^orders-ready\.parquet 5 3 3 /);

  const extras = join(project, "node_modules", "rowcall", "pkg", "extras");
  renameSync(extras, `${extras}-away`);
  assert.deepEqual(check("plain.csv"), expected.slice(0, 1));
  renameSync(`${extras}-away`, extras);
}

async function withBundler(project: string, page: Page, sample: string): Promise<void> {
  writeFileSync(join(project, "index.html"), example("With a bundler"));
  const config = { root: project, configFile: false, logLevel: "warn" } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.locator("input").setInputFiles(sample);
    await page.getByText(HEADLINE).waitFor();
    await page.locator("input").setInputFiles(join(project, "request.json"));
    await page.getByText("6 rows: 5 load").waitFor();
  } finally {
    await server.close();
  }
}

async function served(project: string, page: Page, sample: string): Promise<void> {
  const command = join(project, "node_modules", ".bin", "rowcall-web");
  const server = spawn(command, ["--port", "0"], { cwd: project, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(line))?.[0];
    assert.ok(address, "rowcall-web gave no address on loopback.");
    await page.goto(address);
    await page.getByTestId("file").setInputFiles(sample);
    await page.getByRole("heading", { name: HEADLINE }).waitFor();

    const statusOf = async (path: string, method = "GET") => (await fetch(address + path, { method })).status;
    const statuses = [statusOf("rowcall.html"), statusOf("..%2Fpackage.json"), statusOf("", "POST")];
    assert.deepEqual(await Promise.all(statuses), [200, 404, 405]);
  } finally {
    server.kill();
  }
}

/** Checks the sample from Node, from a bundled page and through `rowcall-web`, in a project that has the package. */
export async function tryPackage(project: string): Promise<void> {
  const sample = addSample(project);
  inNode(project);
  everyFormat(project);
  const browser = await chromium.launch({ executablePath: findBrowser("chromium") });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await withBundler(project, page, sample);
    await served(project, page, sample);
  } finally {
    await browser.close();
  }
}
