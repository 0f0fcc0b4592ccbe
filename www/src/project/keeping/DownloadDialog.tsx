import { useSignal } from "@preact/signals";
import { Download } from "../../downloads/Download.tsx";
import type { Job, Refresh } from "../../engine/types.ts";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { useTask } from "../../state/useTask.ts";
import { Callout, Fold, Progress, TaskError } from "../../ui/blocks.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { count, list } from "../../ui/format.ts";
import { Choice } from "../../ui/inputs.tsx";
import { SpareFiles } from "../overview/Notes.tsx";
import { checked } from "../state/check.ts";
import { change, step, withProject } from "../state/history.ts";
import { askProject } from "../state/worker.ts";
import type { ArchiveEntry, Project } from "../types.ts";
import { noteDownloaded } from "./session.ts";

export function projectFileName({ name = "project" }: Project): string {
  return `${name}.rowcall-project.json`;
}

export async function projectFile(project: Project): Promise<Blob> {
  return new Blob([await askProject((extras) => extras.projectFile(project))], { type: "application/json" });
}

/** Sets the refresh mode of these streams, and leaves the others as they are. */
function setRefresh(names: string[], refresh: Refresh): void {
  change("Checking", async (from) => {
    let { project } = from;
    for (const { stream } of project.streams.filter(({ stream }) => names.includes(stream.name ?? ""))) {
      const edit = { do: "set-stream", stream: stream.name ?? "", to: { ...stream, refresh } } as const;
      project = await askProject((extras) => extras.editProject(project, edit));
    }
    return withProject(from, project);
  });
}

function Lines({ lines }: { lines: [stream: string, text: string][] }) {
  return (
    <ul class="stack tight">
      {lines.map(([stream, text]) => (
        <li key={stream + text}>
          <strong>{stream}:</strong> {text}
        </li>
      ))}
    </ul>
  );
}

/** What the zip leaves out, and what uploading its ready files may cost. */
function Terms({ entries }: { entries: ArchiveEntry[] }) {
  const linesOf = (texts: (entry: ArchiveEntry) => (string | null | undefined)[]) =>
    entries.flatMap((entry) =>
      texts(entry).flatMap((text): [string, string][] => (text ? [[entry.stream, text]] : [])),
    );
  const refusals = linesOf(({ refusal }) => [refusal]);
  const blockers = linesOf((entry) => entry.blockers);
  const cautions = linesOf(({ caution, asksRefresh }) => [asksRefresh ? undefined : caution]);
  const notes = linesOf((entry) => entry.notes);
  const asking = entries.filter(({ asksRefresh }) => asksRefresh).map(({ stream }) => stream);
  const answer = (refresh: Refresh, words: string) => (
    <Choice group="refresh" checked={false} onChange={() => setRefresh(asking, refresh)}>
      {words}
    </Choice>
  );
  return (
    <>
      {asking.length > 0 && (
        <Callout tone="warn">
          <fieldset class="question">
            <legend>Which refresh mode is used for {list(asking)}?</legend>
            {answer("upsert", "Upsert")}
            {answer("full", "Full Refresh")}
          </fieldset>
          <p>What their ready files may cost depends on it. If they differ, set it in each stream.</p>
        </Callout>
      )}
      {refusals.length > 0 && (
        <Callout tone="bad">
          <strong>{count(refusals.length, "stream gets", "streams get")} no ready file</strong>
          <Lines lines={refusals} />
        </Callout>
      )}
      {blockers.length > 0 && (
        <Callout tone="bad">
          <strong>Do not upload these yet</strong>
          <Lines lines={blockers} />
        </Callout>
      )}
      {cautions.length > 0 && (
        <Callout tone="warn">
          <Lines lines={cautions} />
        </Callout>
      )}
      {notes.length > 0 && (
        <Fold title={`${count(notes.length, "note")} on the ready files`} open={notes.length <= 4}>
          <Lines lines={notes} />
        </Fold>
      )}
    </>
  );
}

/** The downloads that need a finished check. */
function Results() {
  const [includePartial, withoutValues] = [useSignal(true), useSignal(false)];
  const [of, options] = [checked.value, { includePartial: includePartial.value }];
  const task = useTask(!!of && ((job) => askProject((extras) => extras.archivePlan(options, job))), [
    of,
    includePartial.value,
  ]);
  const { value: plan, latest } = task;
  const report = of && `${of.project.name ?? "project"}-report`;
  async function archive(job: Job): Promise<Blob> {
    const zip = await askProject((extras) => extras.projectArchive(options, job));
    if (of) noteDownloaded(of.edits);
    return zip;
  }
  const text = (type: string, made: Promise<string>) => made.then((content) => new Blob([content], { type }));
  return (
    <>
      <Download
        primary
        title="Zip of all files"
        rows={latest?.streams.reduce((sum, { readyRows }) => sum + readyRows, 0)}
        name={plan?.streams.some(({ asksRefresh }) => asksRefresh) ? undefined : plan?.name}
        make={archive}
        option={includePartial.value}
      >
        <p class="soft">For each stream: its ready file to upload, its problem file and its set-up sheet.</p>
        {of?.report.links.some(({ passes }) => !passes) && (
          <p class="soft">Rows that find no match in a link still load, so they are in the ready files.</p>
        )}
        {!plan && task.error === undefined && <Progress label="Working out what it holds…" done={task.progress} />}
        {of && <SpareFiles assignment={of.assignment} />}
        <TaskError error={task.error} />
        {plan && <Terms entries={plan.streams} />}
        {(!includePartial.value || of?.report.streams.some((it) => (it.fixed ?? it).summary?.partial)) && (
          <Choice checked={!includePartial.value} onChange={(on) => (includePartial.value = !on)}>
            Hold back the rows that would load with a value missing
          </Choice>
        )}
      </Download>
      <Download
        title="Report"
        name={report && `${report}.html`}
        make={() =>
          text(
            "text/html",
            askProject((extras) => extras.projectHtml(!withoutValues.value)),
          )
        }
        option={withoutValues.value}
      >
        <p class="soft">One page to send on: the verdict, and every stream, link and union.</p>
        <Choice checked={withoutValues.value} onChange={(on) => (withoutValues.value = on)}>
          Leave out all cell values
        </Choice>
      </Download>
      <Download
        title="JSON report"
        name={report && `${report}.json`}
        make={() =>
          text(
            "application/json",
            askProject((extras) => extras.projectJson()),
          )
        }
      >
        <p class="soft">The same, as the command line gives it.</p>
      </Download>
    </>
  );
}

function DownloadDialog() {
  if (!step.value) return null;
  const { project, files } = step.value;
  return (
    <Dialog title="Downloads" onClose={closeDialog}>
      {files.size > 0 && <Results />}
      <Download title="Project file" name={projectFileName(project)} make={() => projectFile(project)}>
        <p class="soft">
          The streams, links and unions, with no rows. Keep it in the folder of the files: drop that here again, or run{" "}
          <code>rowcall project check</code> on it.
        </p>
      </Download>
    </Dialog>
  );
}

/** Opens the list of files that the project can give. */
export function showDownloads(): void {
  showDialog(<DownloadDialog />);
}
