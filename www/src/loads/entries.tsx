/** The ways into the features of this folder. They are all of it that is in the first load. */

import { signal } from "@preact/signals";
import type { Result } from "../state/check.ts";
import { showDialog } from "../state/dialog.ts";
import { earlier, setEarlier } from "../state/earlier.ts";
import { refusal } from "../state/open.ts";
import { Button } from "../ui/Button.tsx";
import { messageOf } from "../ui/format.ts";
import { late } from "../ui/late.ts";

type Late = typeof import("./loads.ts");

const loaded = signal<Late | undefined>(undefined);

/** Loads the rest of this folder, and opens one of its dialogs. */
export async function showLate(name: Exclude<keyof Late, "AgainstCard">): Promise<void> {
  try {
    loaded.value ??= await late(import("./loads.ts"));
    const Dialog = loaded.value[name];
    showDialog(<Dialog />);
  } catch (error) {
    refusal.value = messageOf(error);
  }
}

/** What lies beyond the one file: two quiet offers, and the earlier load once there is one. */
export function Beyond({ result }: { result: Result }) {
  const against = result.overview.earlier;
  const Card = loaded.value?.AgainstCard;
  return (
    <>
      {against && Card && <Card against={against} result={result} />}
      <div class="beyond cluster">
        {!against && (
          <Button kind="quiet" icon="plus" onClick={() => showLate("EarlierDialog")}>
            Check against an earlier load
          </Button>
        )}
        <Button kind="quiet" icon="search" onClick={() => showLate("CompareDialog")}>
          Compare with what really happened
        </Button>
      </div>
    </>
  );
}

/** Names the earlier load among the files, so that it can be closed even when it stops the check. */
export function EarlierChip() {
  const names = earlier.value.map(({ name }) => name).join(", ");
  if (!names) return null;
  return (
    <li class="file-chip">
      <span class="hint">after</span>
      <span class="clip" title={names}>
        {names}
      </span>
      <Button kind="quiet" icon="close" label="Close the earlier load" onClick={() => setEarlier([])} />
    </li>
  );
}
