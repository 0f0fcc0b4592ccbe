import { signal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import type { Reference } from "../engine/types.ts";
import { report } from "../ui/refusal.ts";

/** The engine's tables of rules and functions, which the page's help is made from. */
export const reference = signal<Reference | undefined>(undefined);

export async function loadReference(): Promise<void> {
  try {
    reference.value = await ask((engine) => engine.reference());
  } catch (error) {
    report(error);
  }
}
