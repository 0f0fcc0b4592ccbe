/** Takes up the stream in a link. It saves nothing, and can be undone like any other change. */

import { batch, effect } from "@preact/signals";
import { askExtras } from "../engine/extras.ts";
import { files } from "../state/check.ts";
import { closeDialog } from "../state/dialog.ts";
import { change } from "../state/shown.ts";
import { inOneStep, openFiles, openStream } from "../state/snapshot.ts";
import { messageOf } from "../ui/format.ts";
import { refusal } from "../ui/refusal.ts";
import { decode } from "./code.ts";
import { FRAGMENT, linked, opened } from "./state.ts";

let latest: string | undefined;

/** Opens the code of a link, or says why not and changes nothing. */
export async function openLink(code: string): Promise<void> {
  const before = files.value;
  latest = code;
  try {
    const json = await decode(code);
    const link = await askExtras((extras) => extras.readLink(json));
    if (code !== latest) return;
    batch(() => {
      closeDialog();
      refusal.value = undefined;
      // Files that were open belong to another stream. One that was dropped meanwhile is meant for this one.
      change(inOneStep(before.length > 0 && files.value === before && openFiles([]), openStream(link.stream)));
      opened.value = { link, code, showSettings: false };
    });
  } catch (error) {
    if (code === latest) refusal.value = `The link was not opened. ${messageOf(error)}`;
  }
}

// The address holds the link only while the stream is the link's, so that one copied from there never misleads.
effect(() => {
  if (!opened.value) return;
  const address = new URL(location.href);
  address.hash = linked.value ? FRAGMENT + linked.value.code : "";
  history.replaceState(null, "", address);
});
