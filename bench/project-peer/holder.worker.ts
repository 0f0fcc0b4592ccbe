/** Stands for one worker of the page's pool, and tells its memory. */

import { expose } from "comlink";
import init, { Extras, type StreamJob } from "../../pkg/extras/extras.js";
import wasm from "../../pkg/extras/extras_bg.wasm?url";

const started = init({ module_or_path: wasm });
const extras = started.then(() => new Extras());
let turn: Promise<unknown> = extras;

const holder = {
  /** One at a time, as in the page. */
  async check(id: number, stream: StreamJob): Promise<void> {
    turn = turn.then(async () => (await extras).checkStream(id, stream));
    await turn;
  },
  ask: async (id: number, question: string) => (await extras).askStream(id, question),
  download: async (id: number, download: string) => (await extras).downloadStream(id, download),
  forget: async (id: number) => (await extras).forgetStream(id),
  bytes: async () => (await started).memory.buffer.byteLength,
};

export type Holder = typeof holder;

expose(holder);
