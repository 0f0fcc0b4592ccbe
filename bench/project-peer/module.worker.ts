/** The page's own module in a worker of its own, where its memory can be read and its calls timed one by one. */

import init, { Extras } from "../../pkg/extras/extras.js";
import wasm from "../../pkg/extras/extras_bg.wasm?url";

export interface ModuleRun {
  megabytes: number;
  /** Only where there is no project file. */
  guess?: { links: number; linksMs: number; checksMs: number };
}

async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Checks a project file if there is one among `files`. Otherwise times guessing their links, and checking them without. */
async function run(files: File[]): Promise<ModuleRun> {
  const { memory } = await init({ module_or_path: wasm });
  const extras = new Extras();
  const projectFile = files.find((file) => file.name.endsWith(".json"));
  extras.addProjectFiles(files.filter((file) => file !== projectFile).map((file) => ({ path: file.name, file })));
  // The memory never shrinks, so its size at the end is its peak.
  const megabytes = (): number => memory.buffer.byteLength / 1e6;
  if (projectFile) {
    await extras.checkProject(extras.readProject(await projectFile.text(), []));
    return { megabytes: megabytes() };
  }
  const unlinked = { ...(await extras.adoptFiles(extras.emptyProject())), links: [] };
  const [checksMs] = await timed(() => extras.checkProject(unlinked));
  const [linksMs, { links }] = await timed(() => extras.proposeLinks(unlinked));
  return { megabytes: megabytes(), guess: { links: links.length, linksMs, checksMs } };
}

addEventListener("message", ({ data }: MessageEvent<File[]>) => run(data).then(postMessage, reportError));
