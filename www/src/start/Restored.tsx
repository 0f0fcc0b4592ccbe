import { snapshot } from "../state/shown.ts";
import { resetStream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { list } from "../ui/format.ts";

/** After a reload: the settings are back, but a page cannot open a file by itself. */
export function Restored() {
  const names = snapshot.value.batch.awaited.map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Callout tone="info">
      <div class="offer cluster">
        <p>
          Your settings were restored. Rowcall stores no rows, so drop <strong>{list(names)}</strong> again.
        </p>
        <Button onClick={resetStream}>Start afresh</Button>
      </div>
    </Callout>
  );
}
