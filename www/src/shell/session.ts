/** Keeps the set-up over a reload, in this tab's session storage. No row is stored, so the files must be dropped again. */

import { effect } from "@preact/signals";
import { localEngine } from "../engine/local.ts";
import { linked } from "../sharing/state.ts";
import { home } from "../state/shown.ts";
import { fromStored, type StoredSnapshot, toStored } from "../state/snapshot.ts";

const VERSION = 1;
/** Copies of the single-file page share one origin, so the key includes the path. */
const KEY = `rowcall:session:${location.pathname}`;

function read(): StoredSnapshot | undefined {
  try {
    const { version, ...stored } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser allowed it. */
function write(stored: StoredSnapshot | undefined): boolean {
  try {
    sessionStorage.removeItem(KEY);
    if (stored) sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored }));
    return true;
  } catch {
    return false;
  }
}

/** Restores the set-up, and from now on stores each change. Says whether it restored a stream. */
export function keepSession(): boolean {
  const restored = read();
  if (restored) home.amend(() => fromStored(restored));

  effect(() => {
    if (!localEngine.value) return;
    const stored = toStored(home.snapshot.value);
    // A link's stream comes back from the link itself.
    const setup = linked.value ? undefined : stored?.setup;
    const mayStore = !setup || !localEngine.value.mayHoldValues(setup.stream);
    const isStored = write(stored && mayStore ? { ...stored, setup } : undefined) && mayStore;
    if (isStored || !setup) return;
    // This set-up would be lost, so the browser asks before it leaves the page.
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  });
  return restored?.setup !== undefined;
}
