import { Button } from "../../ui/Button.tsx";
import { Callout } from "../../ui/blocks.tsx";
import { count } from "../../ui/format.ts";
import { lastChecked } from "../state/check.ts";
import { undo } from "../state/history.ts";
import type { BrokenLink } from "../types.ts";
import { useFixes } from "./Fixes.tsx";
import { showLink } from "./LinkDialog.tsx";

/** Each link's fix is tried on every row, so only this many are listed. */
const MOST_LISTED = 5;

function Broken({ link, message }: BrokenLink) {
  const { value: [fix] = [], running, apply } = useFixes(link);
  return (
    <li class="broken">
      <div>
        <p>{message}</p>
        {running && <p class="soft">Looking for a fix…</p>}
        {fix && (
          <p class="soft">
            {fix.label}. With this fix: {fix.headline}. {fix.cautions.join(" ")}
          </p>
        )}
      </div>
      {fix && (
        <Button icon="wand" label={`Apply: ${fix.label}`} onClick={() => apply(fix)}>
          Apply
        </Button>
      )}
      <Button onClick={() => showLink(link)}>Open the link</Button>
    </li>
  );
}

/** The links that the last change made worse, each with the change on its other side that repairs it. */
export function BrokenLinks() {
  const broken = lastChecked.value?.broken ?? [];
  if (broken.length === 0) return null;
  return (
    <Callout tone="bad" alert>
      <p>
        <strong>The last change broke {count(broken.length, "link")}.</strong>{" "}
        <button type="button" class="link" onClick={undo}>
          Undo it
        </button>
      </p>
      <ul class="stack">
        {broken.slice(0, MOST_LISTED).map((one) => (
          <Broken key={one.link} {...one} />
        ))}
      </ul>
      {broken.length > MOST_LISTED && <p class="hint">The overview lists the other {broken.length - MOST_LISTED}.</p>}
    </Callout>
  );
}
