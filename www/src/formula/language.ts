/** What the formula editor asks as the user types. One worker answers, so that it is never behind a pass over a file. */

import type { Remote } from "comlink";
import { type Connection, WorkerDied } from "../engine/connect.ts";
import { keepExtras } from "../engine/extras.ts";
import type { Extras } from "../engine/types.ts";

type Language = Pick<Remote<Extras>, "analyse" | "labelClash" | "starters">;

let started: Promise<Connection<Extras>> | undefined;

/** Asks about a formula: `askLanguage((language) => language.analyse(...))`. */
export async function askLanguage<R>(use: (language: Language) => Promise<R>): Promise<R> {
  started ??= keepExtras(new AbortController().signal);
  let connection: Connection<Extras> | undefined;
  try {
    connection = await started;
    return await connection.call(use);
  } catch (error) {
    // The next question starts afresh if this worker never started, or has died.
    if (!connection || error instanceof WorkerDied) started = undefined;
    throw error;
  }
}
