import { signal } from "@preact/signals";
import { messageOf } from "./format.ts";

/** Why the last thing that the user asked for was not done. It is shown at the top of the page. */
export const refusal = signal<string | undefined>(undefined);

/** Shows whatever was thrown as the refusal. */
export function report(error: unknown): void {
  refusal.value = messageOf(error);
}
