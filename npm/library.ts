/** The engine, made to take files as they were saved. What is not plain UTF-8 text goes to a second module, loaded late. */

import init, {
  Engine,
  type FileOptions,
  type Job,
  type Overviews,
  type ReadyOptions,
  type Stream,
  type TextFile,
} from "../pkg/engine/engine.js";
import type { Extras } from "../pkg/extras/extras.js";

/** Gives a WebAssembly file, or its address. */
type Locate = () => URL | Promise<Uint8Array>;

class Library extends Engine {
  readonly #loadExtras: () => Promise<Extras>;
  /** The last unpacking of each file, so that `infer` and `check` share one. */
  readonly #unpacked = new WeakMap<Blob, { how: string; texts: TextFile[] }>();
  /** What the last check was made from. */
  #checked: { texts: TextFile[]; stream: Stream; stored: TextFile[] } | undefined;

  constructor(loadExtras: () => Promise<Extras>) {
    super();
    this.#loadExtras = loadExtras;
  }

  override async infer(files: TextFile[], base?: Stream | null, job?: Job | null): Promise<Stream> {
    return super.infer(await this.#texts(files, () => base?.file, job), base, job);
  }

  override async check(
    files: TextFile[],
    stream: Stream,
    job?: Job | null,
    earlier?: TextFile[] | null,
    batch?: string | null,
  ): Promise<Overviews> {
    const checked = { texts: [] as TextFile[], stream: structuredClone(stream), stored: [] as TextFile[] };
    this.#checked = checked;
    try {
      checked.texts = await this.#texts(files, () => stream.file, job);
      // The stream says how its sources are saved, and nothing of a file that was sent.
      checked.stored = await this.#texts(earlier ?? [], ({ isSource }) => (isSource ? stream.file : undefined), job);
    } catch (error) {
      // No download may come from the check before.
      if (this.#checked === checked) this.forget();
      throw error;
    }
    if (this.#checked !== checked) throw new DOMException("Cancelled.", "AbortError");
    return super.check(checked.texts, checked.stream, job, checked.stored, batch);
  }

  override async readyFile(options: ReadyOptions, job?: Job | null): Promise<Blob> {
    const checked = this.#checked;
    if (!checked?.texts.some(({ packing }) => packing?.typed)) return super.readyFile(options, job);
    return (await this.#loadExtras()).readyFile(checked.texts, checked.stream, options, job, checked.stored);
  }

  override forget(): void {
    this.#checked = undefined;
    super.forget();
  }

  /** The texts in `files`. One that has a `packing` is text already. */
  async #texts(
    files: TextFile[],
    optionsOf: (file: TextFile) => FileOptions | undefined,
    job?: Job | null,
  ): Promise<TextFile[]> {
    // The engine looks at a batch as a whole, since a problem file changes how the files beside it are read.
    const peeks = new Map<string | undefined, Awaited<ReturnType<Engine["peek"]>>>();
    const texts = [];
    for (const [index, file] of files.entries()) {
      const options = optionsOf(file) ?? {};
      if (!peeks.has(options.encoding)) peeks.set(options.encoding, await this.peek(files, options.encoding));
      const { packed, mayBeDownload } = peeks.get(options.encoding)?.[index] ?? {};
      let found = packed && !file.packing ? await this.#unpack(file, options, job) : [file];
      if (mayBeDownload && !file.packing && found.some(({ packing }) => packing?.misdecodedUtf8)) {
        found = await this.#unpack(file, { ...options, encoding: undefined }, job);
      }
      texts.push(...found);
    }
    return texts;
  }

  async #unpack(file: TextFile, { encoding, sheet, members }: FileOptions, job?: Job | null): Promise<TextFile[]> {
    const { name, text: saved, isSource } = file;
    const how = JSON.stringify([name, encoding, sheet, members]);
    let last = this.#unpacked.get(saved);
    if (last?.how !== how) {
      const [extras, bytes] = await Promise.all([this.#loadExtras(), saved.arrayBuffer()]);
      job?.signal?.throwIfAborted();
      const options = { encoding, sheet, members: members ?? [] };
      last = {
        how,
        texts: extras.unpack(name, saved, options, (done) => job?.onProgress?.(done), new Uint8Array(bytes)),
      };
      this.#unpacked.set(saved, last);
    }
    return last.texts.map((text) => ({ ...text, isSource: isSource ?? false }));
  }
}

/** A `createEngine` that finds its two modules so. Each is started once: a second instance would take the first's place. */
export function engineFactory(engine: Locate, extras: Locate): () => Promise<Engine> {
  let started: Promise<unknown> | undefined;
  let late: Promise<Extras> | undefined;
  const startExtras = async () => {
    const glue = await import("../pkg/extras/extras.js");
    await glue.default({ module_or_path: extras() });
    return new glue.Extras();
  };
  const loadExtras = () => {
    late ??= startExtras().catch((error) => {
      late = undefined;
      throw error;
    });
    return late;
  };
  return async () => {
    started ??= init({ module_or_path: engine() });
    await started;
    return new Library(loadExtras);
  };
}
