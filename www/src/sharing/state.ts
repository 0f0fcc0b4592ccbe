/** The part of links and saved streams that is in the first load. It decides when to fetch the rest. */

import { computed, signal } from "@preact/signals";
import type { Link } from "../engine/types.ts";
import { opening } from "../intake/open.ts";
import { STREAM_KEY, storedKeys } from "../saved/keys.ts";
import { stream } from "../state/stream.ts";
import { lazy } from "../ui/lazy.ts";

/** What stands between a page's address and the code of a link. Browsers send no server what follows a `#`. */
export const FRAGMENT = "#stream=";
/** The name of the `<meta>` in which a copy of the single-file page carries a code. */
export const BUILT_IN = "rowcall-stream";

/** The rest of this folder, and the saved streams. */
export const sharing = lazy(() => import("./sharing.ts"));

/** The last link that was opened. */
export const opened = signal<{ link: Link; code: string; showSettings: boolean } | undefined>(undefined);
/** The same, for as long as the stream is the one that it held. */
export const linked = computed(() => (opened.value?.link.stream === stream.value ? opened.value : undefined));
/** Whether a link is being opened, so that the ordinary first screen does not flash by. */
export const following = signal(false);

async function follow(code: string | undefined): Promise<void> {
  if (code === undefined) return;
  following.value = opening.value = true;
  await sharing.use(({ openLink }) => openLink(code));
  following.value = opening.value = false;
}

function codeInAddress(): string | undefined {
  return location.hash.startsWith(FRAGMENT) ? location.hash.slice(FRAGMENT.length) : undefined;
}

/** Opens links, now and when one is pasted into this tab, and notices saved streams, here or in another tab. */
export function watchSharing({ followBuiltIn }: { followBuiltIn: boolean }): void {
  const loadIfSaved = () => storedKeys(STREAM_KEY).length > 0 && sharing.use();
  addEventListener("storage", loadIfSaved);
  addEventListener("hashchange", () => follow(codeInAddress()));
  const builtIn = document.querySelector<HTMLMetaElement>(`meta[name=${BUILT_IN}]`)?.content;
  follow(codeInAddress() ?? (followBuiltIn ? builtIn : undefined));
  loadIfSaved();
}
