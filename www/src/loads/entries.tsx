/** The ways into the features of this folder. They are all of it that is in the first load. */

import type { Result } from "../state/check.ts";
import { showDialog } from "../state/dialog.ts";
import { earlier, setEarlier } from "../state/earlier.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.ts";

const loads = lazy(() => import("./loads.ts"));

/** Loads the rest of this folder, and opens one of its dialogs. */
export function showLate(name: Exclude<keyof typeof import("./loads.ts"), "AgainstCard">): Promise<void> {
  return loads.use(({ [name]: Dialog }) => showDialog(<Dialog />));
}

/** What lies beyond the one file: two quiet offers, and the earlier load once there is one. */
export function Beyond({ result }: { result: Result }) {
  const against = result.overview.earlier;
  if (!result.overview.ingests) return null;
  const Card = loads.loaded.value?.AgainstCard;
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
