import { opening } from "../intake/open.ts";
import { Beyond } from "../loads/entries.tsx";
import { Details } from "../rows/Details.tsx";
import { cancel, check, differsOnlyInEdits, lastResult, progress, status } from "../state/check.ts";
import { pendingEdits } from "../state/edits.ts";
import { snapshot } from "../state/shown.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/blocks.tsx";
import { StreamNote } from "../ui/StreamNote.tsx";
import { Causes } from "./Causes.tsx";
import { ClosedEarlier } from "./ClosedEarlier.tsx";
import { Failure } from "./Failure.tsx";
import { OtherTable } from "./OtherTable.tsx";
import { Summary } from "./Summary.tsx";
import "./results.css";

function Checking() {
  return <Progress label={`${progress.value.label}…`} done={progress.value.done} onCancel={cancel} />;
}

/** Everything about the check of the open files. A result that is out of date is dimmed, or not shown at all. */
export function Results() {
  const current = status.value;
  if (current.state === "failed") return <Failure error={current.error} />;
  if (current.state === "mismatch") return <OtherTable mismatch={current.mismatch} />;
  if (current.state === "cancelled") {
    return (
      <Callout tone="plain" alert>
        <h1>The check was cancelled</h1>
        <div class="cluster">
          <Button onClick={check}>Check again</Button>
        </div>
      </Callout>
    );
  }

  const shown = lastResult.value;
  const done = current.state === "done" && !opening.value && pendingEdits.value === 0;
  // The rows stay readable while edits are checked, since the user is working in them.
  const isEditing = shown && !opening.value && differsOnlyInEdits(shown.snapshot, snapshot.value);
  const counts = done ? shown?.original.summary : undefined;
  return (
    <>
      <ClosedEarlier />
      <StreamNote note={snapshot.value.setup.stream.note} />
      <section
        class="summary card"
        aria-label="Summary"
        data-testid="summary"
        data-state={done ? "done" : "checking"}
        data-status={done ? shown?.overview.status : undefined}
        data-records={counts?.records}
        data-problem-records={counts?.problemRecords}
      >
        <p class="visually-hidden" role="status">
          {done ? `${shown?.overview.decision}. ${shown?.overview.headline}` : "Checking"}
        </p>
        {shown && (
          <div class="stack dimmable" aria-busy={!done}>
            <Summary result={shown} canDownload={done || !!isEditing} />
          </div>
        )}
        {!done && (
          <div class={shown ? "checking over" : "checking"}>
            {!shown && <h1>Checking every row</h1>}
            <Checking />
          </div>
        )}
      </section>
      {shown && (
        <div class="findings stack dimmable" aria-busy={!done && !isEditing}>
          {shown.earlier && <Beyond result={shown} />}
          <Causes result={shown} />
          <Details result={shown} />
          {!shown.earlier && <Beyond result={shown} />}
        </div>
      )}
    </>
  );
}
