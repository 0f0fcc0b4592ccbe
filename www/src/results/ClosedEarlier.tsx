import { showLate } from "../loads/entries.tsx";
import { setEarlier } from "../state/earlier.ts";
import { snapshot } from "../state/shown.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { list } from "../ui/format.ts";

/** A check without its earlier load may pass where the last one did not, so the page says that it has gone. */
export function ClosedEarlier() {
  const { names, load } = snapshot.value.check.closedEarlier ?? {};
  if (!names) return null;
  return (
    <Callout tone="warn">
      <p>
        You were checking against the earlier load <strong>{list(names)}</strong>. This check is not, so it cannot find
        ignored updates or erased rows.
      </p>
      <div class="cluster">
        {load ? (
          <Button onClick={() => setEarlier(load.files, load.kind)}>Check against it again</Button>
        ) : (
          <Button onClick={() => showLate("EarlierDialog")}>Choose it again</Button>
        )}
        <Button kind="quiet" onClick={() => setEarlier([])}>
          Go on without it
        </Button>
      </div>
    </Callout>
  );
}
