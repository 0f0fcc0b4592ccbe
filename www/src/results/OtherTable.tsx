import type { Mismatch } from "../engine/types.ts";
import { SavedOffers } from "../sharing/slots.tsx";
import { shown } from "../state/shown.ts";
import { confirmStream } from "../state/snapshot.ts";
import { resetStream, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { count, figure, list } from "../ui/format.ts";
import { Sources } from "./Sources.tsx";

/** In place of a verdict, when the stream was made for other columns than a file has. */
export function OtherTable({ mismatch: { file, headers, expected, found } }: { mismatch: Mismatch }) {
  const name = stream.value.name ?? "the open stream";
  return (
    <div class="failure">
      <Callout tone="warn" alert>
        <h1>This looks like another table</h1>
        <p>
          <strong>{file}</strong> has {found === 0 ? "none" : `only ${figure(found)}`} of the columns of{" "}
          <strong>{name}</strong>, so it has not been checked.
        </p>
        <dl class="column-lists">
          <dt>The file has {count(headers.length, "column")}</dt>
          <dd class="value">{list(headers)}</dd>
          <dt>The stream expects {figure(expected.length)}</dt>
          <dd class="value">{list(expected)}</dd>
        </dl>
        <Sources />
        <SavedOffers />
        <div class="cluster">
          <Button kind="primary" onClick={resetStream}>
            Guess the stream from this file
          </Button>
          <Button onClick={() => shown.value.amend(confirmStream)}>Go on with this stream</Button>
        </div>
      </Callout>
    </div>
  );
}
