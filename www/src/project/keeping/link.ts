/** A project in a link. */

import { decode, encode } from "../../sharing/code.ts";
import { messageOf } from "../../ui/format.ts";
import { refusal } from "../../ui/refusal.ts";
import { FRAGMENT } from "../keys.ts";
import { openProject, whileOpening } from "../state/drop.ts";
import { isAbort } from "../state/history.ts";
import { askProject, NO_FILES } from "../state/worker.ts";
import type { Project, SharedProject } from "../types.ts";

/** What a link to the project holds, and its address unless it would be too long. */
export async function makeLink(project: Project): Promise<{ shared: SharedProject; address: string | undefined }> {
  const shared = await askProject((extras) => extras.makeProjectLink(project));
  // The address of a page on a disk would name the sender's folders.
  const page = location.protocol === "file:" ? "" : location.origin + location.pathname;
  const address = await encode(JSON.stringify(shared.project)).then(
    (code) => page + FRAGMENT + code,
    () => undefined,
  );
  return { shared, address };
}

/** The rewrites, changed assumptions and own rules of all the streams, each under its stream's name. */
export function departuresOf({ streams }: SharedProject) {
  const all = (kind: "rewrites" | "assumptions" | "rules") =>
    streams.flatMap((contents) => contents[kind].map((line) => `${contents.name}: ${line}`));
  return { rewrites: all("rewrites"), assumptions: all("assumptions"), rules: all("rules") };
}

/** Opens the code of a link, or says why not and changes nothing. It saves nothing. */
export async function openLink(code: string): Promise<void> {
  try {
    await whileOpening(async ({ signal }) => {
      const text = await decode(code);
      const shared = await askProject((extras) => extras.readProjectLink(text));
      signal.throwIfAborted();
      openProject({ project: shared.project, files: NO_FILES, origin: { kind: "link", ...departuresOf(shared) } });
    });
    // The project can now change, and an address that is copied later must not pass for it.
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    if (!isAbort(error)) refusal.value = `The link was not opened. ${messageOf(error)}`;
  }
}
