/** What the formula editor asks as the user types. One worker answers, so that it is never behind a pass over a file. */

import type { Remote } from "comlink";
import { KeptExtras } from "../engine/extras.ts";
import type { Extras } from "../engine/types.ts";

type Language = Pick<Remote<Extras>, "analyse" | "labelClash" | "starters">;

const worker = new KeptExtras();

/** Asks about a formula: `askLanguage((language) => language.analyse(...))`. */
export function askLanguage<R>(use: (language: Language) => Promise<R>): Promise<R> {
  return worker.call(use);
}
