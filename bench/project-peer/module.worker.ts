/** The page's own module in workers of its own, where their memory can be read and its calls timed one by one. */

import { wrap } from "comlink";
import init, { Extras } from "../../pkg/extras/extras.js";
import wasm from "../../pkg/extras/extras_bg.wasm?url";
import type { Holder } from "./holder.worker.ts";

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

const startHolder = () => wrap<Holder>(new Worker(new URL("./holder.worker.ts", import.meta.url), { type: "module" }));
const [even, odd] = [startHolder(), startHolder()];
const holderOf = (id: number) => (id % 2 === 0 ? even : odd);

/** Checks a project file if there is one among `files`. Otherwise times guessing their links, and checking them without. */
async function run(files: File[]): Promise<ModuleRun> {
  const { memory } = await init({ module_or_path: wasm });
  const extras = new Extras();
  extras.useStreamPool({
    check: (id, stream) => holderOf(id).check(id, stream),
    ask: (id, question) => holderOf(id).ask(id, question),
    download: (id, download) => holderOf(id).download(id, download),
    forget: (id) => holderOf(id).forget(id),
  });
  const projectFile = files.find((file) => file.name.endsWith(".json"));
  extras.addProjectFiles(files.filter((file) => file !== projectFile).map((file) => ({ path: file.name, file })));
  // The memory never shrinks, so its size at the end is its peak.
  const megabytes = async () => (memory.buffer.byteLength + (await even.bytes()) + (await odd.bytes())) / 1e6;
  if (projectFile) {
    await extras.checkProject(extras.readProject(await projectFile.text(), []));
    return { megabytes: await megabytes() };
  }
  const unlinked = { ...(await extras.adoptFiles(extras.emptyProject())), links: [] };
  const [checksMs] = await timed(() => extras.checkProject(unlinked));
  const [linksMs, { links }] = await timed(() => extras.proposeLinks(unlinked));
  return { megabytes: await megabytes(), guess: { links: links.length, linksMs, checksMs } };
}

addEventListener("message", ({ data }: MessageEvent<File[]>) => run(data).then(postMessage, reportError));
