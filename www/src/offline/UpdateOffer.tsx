import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { applyUpdate, update } from "./offline.ts";

/** Asks before the page is replaced by a newer one. */
export function UpdateOffer() {
  if (!update.value) return null;
  const later = () => {
    update.value = undefined;
  };
  return (
    <Callout tone="info" alert>
      <p>A newer Rowcall is ready. Updating reloads the page, so you will have to drop your files again.</p>
      <div class="cluster">
        <Button onClick={applyUpdate}>Update now</Button>
        <Button kind="quiet" onClick={later}>
          Later
        </Button>
      </div>
    </Callout>
  );
}
