import { effect, signal } from "@preact/signals";
import type { Status } from "../../engine/types.ts";
import { STATUSES } from "../../rows/outcomes.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout, Progress } from "../../ui/blocks.tsx";
import { count, messageOf } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Choice, SearchInput } from "../../ui/inputs.tsx";
import { showDownloads } from "../keeping/DownloadDialog.tsx";
import { HistoryNote } from "../keeping/History.tsx";
import { showSaved } from "../keeping/SavedDialog.tsx";
import { SavedOffer } from "../keeping/SavedOffer.tsx";
import { showShare } from "../keeping/ShareDialog.tsx";
import { BrokenLinks } from "../links/BrokenLinks.tsx";
import { Links } from "../links/Links.tsx";
import { Unions } from "../links/Unions.tsx";
import { type Checked, cancel, check, checked, lastChecked, status } from "../state/check.ts";
import { canUndo, isChanging, progress, step, undo } from "../state/history.ts";
import { Awaiting } from "./Awaiting.tsx";
import { ChangedFiles, FileNotes, OriginNote } from "./Notes.tsx";
import { Streams } from "./Streams.tsx";

/** Up to this many streams fit on a screen, and need no filter. */
const FEW_STREAMS = 12;

/** Whether a stream, a link or a union is listed, given its status and the names in it. */
export type Filter = (status: Status, ...names: string[]) => boolean;

/** The buttons that take the project out of the page. */
export function Actions() {
  return (
    <div class="cluster project-actions">
      <Button icon="bookmark" onClick={showSaved}>
        Save
      </Button>
      <Button icon="link" onClick={showShare}>
        Share
      </Button>
      <Button kind={step.value?.files.size ? "primary" : undefined} icon="download" onClick={showDownloads}>
        Download
      </Button>
    </div>
  );
}

function Verdict({ checked }: { checked: Checked }) {
  const { report, edits } = checked;
  const { status, headline, remarks, streams, links, unions } = report;
  const { tone, icon } = STATUSES[status];
  const rows = streams.reduce((sum, { summary }) => sum + (summary?.records ?? 0), 0);
  const sizes = [count(streams.length, "stream"), count(rows, "row"), count(links.length, "link")];
  return (
    <>
      <div class="verdict">
        <div>
          <h1 class="decision" data-tone={tone}>
            <Icon name={icon} />
            {headline}
          </h1>
          <p class="project-sizes soft">
            {[...sizes, ...(unions.length > 0 ? [count(unions.length, "union")] : [])].join(" · ")}
            {edits.size > 0 && " · with your edits by hand, which only the download has"}
          </p>
        </div>
        <Actions />
      </div>
      {remarks.length > 0 && <p class="hint">{remarks.join(" ")}</p>}
    </>
  );
}

/** The filter outlasts a visit to a stream, but not the project. */
const [search, onlyFaults] = [signal(""), signal(false)];

effect(() => {
  if (!lastChecked.value) [search.value, onlyFaults.value] = ["", false];
});

function Parts({ checked }: { checked: Checked }) {
  const isLong = checked.report.streams.length > FEW_STREAMS;
  const wanted = search.value.trim().toLowerCase();
  const filter: Filter = (status, ...names) =>
    !isLong || (!(onlyFaults.value && status === "clean") && names.some((name) => name.toLowerCase().includes(wanted)));
  return (
    <>
      {isLong && (
        <div class="cluster project-filter">
          <SearchInput label="Find a stream" text={search} />
          <Choice checked={onlyFaults.value} onChange={(on) => (onlyFaults.value = on)}>
            Only what needs a look
          </Choice>
        </div>
      )}
      <div class="project-parts">
        <Streams checked={checked} filter={filter} />
        <div class="stack">
          <Links checked={checked} filter={filter} />
          <Unions checked={checked} filter={filter} />
        </div>
      </div>
    </>
  );
}

function Stopped({ error }: { error?: unknown }) {
  return (
    <div class="failure">
      <Callout tone={error ? "bad" : "plain"} alert>
        <h1>{error ? "There is no result" : "The check was cancelled"}</h1>
        {error !== undefined && <p class="value">{messageOf(error)}</p>}
        <div class="cluster">
          <Button onClick={check}>Check again</Button>
          {canUndo.value && <Button onClick={undo}>Undo the last change</Button>}
        </div>
      </Callout>
    </div>
  );
}

function Checking() {
  return <Progress label={`${progress.value.label}…`} done={progress.value.done} onCancel={cancel} />;
}

/** The overview of a project: one verdict, its streams, and the links and unions between them. */
export function Overview() {
  const [open, current, done] = [step.value, status.value, checked.value !== undefined];
  if (current.state === "failed") return <Stopped error={current.error} />;
  if (current.state === "cancelled") return <Stopped />;
  const isAwaiting = open?.files.size === 0 && !(isChanging.value && progress.value.label === "Reading");
  if (open && isAwaiting) return <Awaiting step={open} actions={<Actions />} />;

  const shown = lastChecked.value?.files.size ? lastChecked.value : undefined;
  return (
    <>
      <OriginNote />
      <section
        class="summary card"
        aria-label="Summary"
        data-testid="project-summary"
        data-state={done ? "done" : "checking"}
        data-status={done ? shown?.report.status : undefined}
      >
        <p class="visually-hidden" role="status">
          {done ? shown?.report.headline : "Checking"}
        </p>
        {shown && (
          <div class="stack dimmable" aria-busy={!done}>
            <Verdict checked={shown} />
          </div>
        )}
        {!done && (
          <div class={shown ? "checking over" : "checking"}>
            {!shown && <h1>{isChanging.value ? "Looking at the files" : "Checking every row and link"}</h1>}
            <Checking />
          </div>
        )}
      </section>
      {shown && (
        <div class="findings stack dimmable" aria-busy={!done}>
          <ChangedFiles checked={shown} />
          <SavedOffer />
          <HistoryNote />
          <BrokenLinks />
          <FileNotes checked={shown} />
          <Parts checked={shown} />
        </div>
      )}
    </>
  );
}
