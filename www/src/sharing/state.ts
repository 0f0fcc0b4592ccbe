/** The little that the first load knows of links and saved streams: when to fetch the rest. */

import { computed, signal } from "@preact/signals";
import type { Link } from "../engine/types.ts";
import { STREAM_KEY, storedKeys } from "../saved/keys.ts";
import { opening, refusal } from "../state/open.ts";
import { stream } from "../state/stream.ts";
import { messageOf } from "../ui/format.ts";
import { late } from "../ui/late.ts";

type Parts = typeof import("./sharing.ts");

/** What stands between a page's address and the code of a link. Browsers send no server what follows a `#`. */
export const FRAGMENT = "#stream=";
/** The name of the `<meta>` in which a copy of the single-file page carries a code. */
export const BUILT_IN = "rowcall-stream";

/** The late parts, once they have been needed. */
export const parts = signal<Parts | undefined>(undefined);

/** The last link that was opened. */
export const opened = signal<{ link: Link; code: string; showSettings: boolean } | undefined>(undefined);
/** The same, for as long as the stream is the one that it held. */
export const linked = computed(() => (opened.value?.link.stream === stream.value ? opened.value : undefined));
/** Whether a link is being opened, so that the ordinary first screen does not flash by. */
export const following = signal(false);

/** Loads the late parts, and then uses them. */
export async function withSharing(use?: (parts: Parts) => unknown): Promise<void> {
  try {
    parts.value = await late(import("./sharing.ts"));
    await use?.(parts.value);
  } catch (error) {
    refusal.value = messageOf(error);
  }
}

async function follow(code: string | undefined): Promise<void> {
  if (code === undefined) return;
  following.value = opening.value = true;
  await withSharing(({ openLink }) => openLink(code));
  following.value = opening.value = false;
}

function codeInAddress(): string | undefined {
  return location.hash.startsWith(FRAGMENT) ? location.hash.slice(FRAGMENT.length) : undefined;
}

/** Opens links, now and when one is pasted into this tab, and notices saved streams, here or in another tab. */
export function watchSharing(): void {
  const wake = () => storedKeys(STREAM_KEY).length > 0 && withSharing();
  addEventListener("storage", wake);
  addEventListener("hashchange", () => follow(codeInAddress()));
  follow(codeInAddress() ?? document.querySelector<HTMLMetaElement>(`meta[name=${BUILT_IN}]`)?.content);
  wake();
}
