import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { files, result, status } from "../state/check.ts";
import { setup, shown, snapshot } from "../state/shown.ts";
import { markSaved } from "../state/snapshot.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { count, figure, messageOf } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { report } from "../ui/refusal.ts";
import { Alerts, showHistory } from "./History.tsx";
import { openSaved, type Review, record, review, saveOpenStream, whyNotRecorded } from "./review.ts";
import { type Saved, saved } from "./streams.ts";

/** How the saved streams relate to the open files. It waits for the check to end, even if that is in failure. */
function useReview(): Review | undefined {
  const [checked, streams] = [snapshot.value, saved.value];
  const ended = ["done", "failed", "mismatch"].includes(status.value.state);
  return useTask(ended && streams.length > 0 && (({ signal }) => review(checked, streams, signal)), [
    checked.batch,
    checked.setup.stream,
    // Not the streams themselves, which change whenever any tab records a check.
    streams.map(({ id, json }) => id + json).join(),
  ]).value;
}

function OfferList({ offers }: Pick<Review, "offers">) {
  return (
    <ul class="stack tight">
      {offers.map(({ stream: offered, found, expected }) => (
        <li key={offered.id} class="offer cluster">
          <p>
            This file has {found === expected ? "the" : `${figure(found)} of the`} {count(expected, "column")} of your
            saved stream <strong>{offered.name}</strong>.
          </p>
          <Button label={`Check with it: ${offered.name}`} onClick={() => openSaved(offered)}>
            Check with it
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** The saved streams that fit the open files. */
export function FittingStreams() {
  const offers = useReview()?.offers ?? [];
  return offers.length > 0 ? <OfferList offers={offers} /> : null;
}

/** Records each check with a saved stream, or says why not. */
function InUse({ stream }: { stream: Saved }) {
  const checked = result.value;
  const reason = checked && whyNotRecorded(checked);
  const task = useTask(!!checked && !reason && (({ signal }) => record(checked, stream, signal)), [checked?.original]);
  const checks = saved.value.find(({ id }) => id === stream.id)?.checks ?? [];
  return (
    <>
      <div class="stream-note">
        <Icon name="bookmark" />
        <p>
          Checked with your saved stream <strong>{stream.name}</strong>
          {reason && `. This check is not added to its history, because ${reason}.`}
        </p>
        <Button kind="quiet" disabled={task.running} onClick={() => showHistory(stream)}>
          History of {count(checks.length, "check")}
        </Button>
      </div>
      <Alerts alerts={task.value} />
      {task.error !== undefined && (
        <Callout tone="warn" alert>
          <p>This check was not added to the history. {messageOf(task.error)}</p>
        </Callout>
      )}
    </>
  );
}

function Changed({ stream }: { stream: Saved }) {
  const save = () => saveOpenStream(setup.value.stream.name ?? stream.name, stream).catch(report);
  return (
    <div class="stream-note">
      <Icon name="bookmark" />
      <p>
        These settings differ from your saved stream <strong>{stream.name}</strong>, so checks are not added to its
        history.
      </p>
      <Button kind="quiet" onClick={save}>
        Save the changes
      </Button>
    </div>
  );
}

/** Above the results: the saved stream that is in use or was changed, and those that would fit. */
export function SavedNotes() {
  const dismissedFor = useSignal<File[] | undefined>(undefined);
  const reviewed = useReview();
  // A stream file or a link may hold a stream that is also saved. It is known as that one from here on.
  const id = reviewed?.inUse?.id;
  useEffect(() => void (id && id !== setup.value.savedAs && shown.value.amend(markSaved(id))), [id]);
  if (!reviewed) return null;
  const { inUse } = reviewed;
  const changed = inUse ? undefined : saved.value.find(({ id }) => id === setup.value.savedAs);
  const offers = reviewed.offers.filter(({ stream }) => stream.id !== changed?.id);
  const dismiss = () => {
    dismissedFor.value = files.value;
  };
  return (
    <>
      {inUse && <InUse stream={inUse} />}
      {changed && <Changed stream={changed} />}
      {offers.length > 0 && dismissedFor.value !== files.value && (
        <Callout tone="info" alert>
          <div class="refusal">
            <OfferList offers={offers} />
            <Button kind="quiet" icon="close" label="Dismiss the offer" onClick={dismiss} />
          </div>
        </Callout>
      )}
    </>
  );
}
