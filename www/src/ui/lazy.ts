import { type ReadonlySignal, signal } from "@preact/signals";
import { messageOf } from "./format.ts";
import { report } from "./refusal.ts";

/** A part of the page that is fetched when it is first needed. */
export interface Lazy<T> {
  /** The part, once it has loaded. A component that reads this is drawn again when it has. */
  loaded: ReadonlySignal<T | undefined>;
  /** Loads it, or fails with a message for the user. */
  load(): Promise<T>;
  /** Loads it and passes it to `action`. A failure of either is shown on the page. */
  use(action?: (part: T) => unknown): Promise<void>;
}

/** `const sql = lazy(() => import("./SqlDialog.tsx"))`. A load that failed is tried again at the next use. */
export function lazy<T>(fetchPart: () => Promise<T>): Lazy<T> {
  const loaded = signal<T | undefined>(undefined);

  async function load(): Promise<T> {
    try {
      const part = loaded.peek() ?? (await fetchPart());
      loaded.value = part;
      return part;
    } catch (error) {
      throw new Error(`The part of Rowcall that this needs could not be loaded (${messageOf(error)}).`);
    }
  }

  async function use(action?: (part: T) => unknown): Promise<void> {
    await load().then(action).catch(report);
  }

  return { loaded, load, use };
}
