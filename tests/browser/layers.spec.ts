/** The page's folders depend on each other one way only. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "@playwright/test";

const ROOT = "www/src";

/** From the top. A folder may import only from those after it. */
const LAYERS = [
  "main.tsx",
  "shell",
  "project",
  "offline",
  "results",
  "sharing",
  "saved",
  "start",
  "stream",
  "loads",
  "intake",
  "definitions",
  "sql",
  "keys",
  "formula",
  "downloads",
  "rows",
  "profile",
  "grid",
  "state",
  "engine",
  "ui",
  "styles",
];

const layerOf = (path: string) => path.split(sep)[0] ?? "";

test("every folder has a layer, and imports only from the layers below it", () => {
  const sources = readdirSync(ROOT, { recursive: true, encoding: "utf8" }).filter((path) => /\.tsx?$/.test(path));
  expect(sources.map(layerOf).filter((layer) => !LAYERS.includes(layer))).toEqual([]);

  const imports = sources.flatMap((source) =>
    [...readFileSync(join(ROOT, source), "utf8").matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g)].map(([, path]) => ({
      source,
      target: relative(ROOT, join(ROOT, dirname(source), path ?? "")),
    })),
  );
  const inside = imports.filter(({ target }) => !target.startsWith(".."));
  expect(inside.length).toBeGreaterThan(sources.length);
  const rank = (path: string) => LAYERS.indexOf(layerOf(path));
  expect(inside.filter(({ source, target }) => rank(target) < rank(source))).toEqual([]);
});
