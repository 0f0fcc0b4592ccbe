/** The workers that check a project's streams side by side. Each keeps the checks that it made, and answers for them. */

import { type Remote, transfer } from "comlink";
import { type Connection, WorkerDied } from "../../engine/connect.ts";
import { keepExtras } from "../../engine/extras.ts";
import type { Extras, Job } from "../../engine/types.ts";
import type { StreamJob, StreamPool } from "../types.ts";

/** Each pass under way needs memory for its keys, which a worker never gives back. */
const MOST_WORKERS = 4;

interface Member {
  connection: Promise<Connection<Extras>>;
  isChecking: boolean;
}

/** The check of one stream, from when it is asked for. */
interface Pass {
  bytes: number;
  done: number;
  job: Required<Job>;
  start(member: Member): void;
}

export class Pool implements StreamPool {
  readonly #lifetime: AbortController;
  readonly #members: Member[] = [];
  /** The worker of each check, once that check has ended. */
  readonly #holders = new Map<number, Promise<Member>>();
  /** Every pass since the pool was last idle. Progress is of all of them together. */
  #passes: Pass[] = [];
  #waiting: Pass[] = [];

  /** Its workers start when they are needed, and end with `lifetime`. The death of one aborts it. */
  constructor(lifetime: AbortController) {
    this.#lifetime = lifetime;
  }

  check(id: number, stream: StreamJob, job: Required<Job>): Promise<void> {
    const bytes = [...stream.files, ...stream.earlier].reduce((sum, { text }) => sum + text.size, 1);
    const pass: Pass = { bytes, done: 0, job, start: () => {} };
    const turn = new Promise<Member>((start) => Object.assign(pass, { start }));
    const onProgress = (done: number) => this.#report(pass, done);
    const checking = turn.then(async (member) => {
      try {
        job.signal.throwIfAborted();
        await this.#call(member, (extras) => extras.checkStream(id, stream, { signal: job.signal, onProgress }));
      } finally {
        member.isChecking = false;
        this.#report(pass, 1);
        this.#startWaiting();
      }
    });
    this.#holders.set(
      id,
      Promise.allSettled([checking]).then(() => turn),
    );
    this.#passes.push(pass);
    this.#waiting.push(pass);
    this.#startWaiting();
    return checking;
  }

  async ask(id: number, question: string, job: Required<Job>): Promise<Uint8Array> {
    const answer = await this.#callHolder(id, (extras) => extras.askStream(id, question, job));
    return transfer(answer, [answer.buffer]);
  }

  download(id: number, download: string, job: Required<Job>): Promise<Blob> {
    return this.#callHolder(id, (extras) => extras.downloadStream(id, download, job));
  }

  forget(id: number): void {
    // A worker that has ended holds nothing.
    this.#callHolder(id, (extras) => extras.forgetStream(id)).catch(() => undefined);
    this.#holders.delete(id);
  }

  /** Of those that wait, the largest go first, so that the workers finish at about the same time. */
  #startWaiting(): void {
    this.#waiting.sort((a, b) => a.bytes - b.bytes);
    while (this.#waiting.length > 0) {
      const member = this.#members.find(({ isChecking }) => !isChecking) ?? this.#addMember();
      if (!member) return;
      member.isChecking = true;
      this.#waiting.pop()?.start(member);
    }
    if (this.#members.every(({ isChecking }) => !isChecking)) this.#passes = [];
  }

  #addMember(): Member | undefined {
    if (this.#members.length >= Math.min(navigator.hardwareConcurrency, MOST_WORKERS)) return undefined;
    const member = { connection: keepExtras(this.#lifetime.signal), isChecking: false };
    this.#members.push(member);
    return member;
  }

  #report(pass: Pass, done: number): void {
    pass.done = done;
    const total = (part: (pass: Pass) => number) => this.#passes.reduce((sum, pass) => sum + part(pass), 0);
    const share = total(({ bytes, done }) => bytes * done) / total(({ bytes }) => bytes);
    pass.job.onProgress(share);
  }

  async #callHolder<R>(id: number, use: (extras: Remote<Extras>) => Promise<R>): Promise<R> {
    const member = await this.#holders.get(id);
    if (!member) throw new DOMException("The check has been freed.", "AbortError");
    return this.#call(member, use);
  }

  async #call<R>({ connection }: Member, use: (extras: Remote<Extras>) => Promise<R>): Promise<R> {
    try {
      return await (await connection).call(use);
    } catch (error) {
      if (error instanceof WorkerDied) this.#lifetime.abort(error);
      throw error;
    }
  }
}
