import { messageOf } from "./format.ts";

/** A part of the page that loads when it is first needed: `late(import("./part.ts"))`. */
export function late<T>(loading: Promise<T>): Promise<T> {
  return loading.catch((error) => {
    throw new Error(`The part of Rowcall that this needs could not be loaded (${messageOf(error)}).`);
  });
}
