import { useSignal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import { askExtras } from "../engine/extras.ts";
import type { Job, ReadyOptions } from "../engine/types.ts";
import { advise } from "../state/advice.ts";
import { lastResult, progress, type Result, result, status } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { isParquet } from "../state/parquet.ts";
import { useTask } from "../state/useTask.ts";
import { Progress, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Choice } from "../ui/inputs.tsx";
import { Download } from "./Download.tsx";
import { readyFile } from "./ready.ts";
import { PartialChoice, Terms } from "./Terms.tsx";

/** The source still has the faults that were edited by hand here, so its owner's list leaves the edits out. */
function findingsList({ texts, stream, stored }: Result, format: "csv" | "xlsx", job: Job): Promise<Blob> {
  const unedited = texts.map((text) => ({ ...text, edits: [] }));
  return askExtras((extras) => extras.findingsList(unedited, stream, format, job, stored), job.signal);
}

function FindingsDownload({ checked, name }: { checked: Result; name: string | undefined }) {
  const asCsv = useSignal(false);
  const format = asCsv.value ? "csv" : "xlsx";
  return (
    <Download
      title="Findings list"
      name={name && `${name}-findings.${format}`}
      make={(job) => findingsList(checked, format, job)}
      option={asCsv.value}
    >
      <p class="soft">
        A workbook for whoever owns the source, with a line for each fault: its row, key, column and value, and what is
        expected. It lists the faults that you have fixed here too.
      </p>
      <Choice checked={asCsv.value} onChange={(on) => (asCsv.value = on)}>
        Save it as CSV
      </Choice>
    </Download>
  );
}

function DownloadDialog() {
  const includePartial = useSignal(true);
  const withoutValues = useSignal(false);
  const checked = result.value;
  const options: ReadyOptions = { includePartial: includePartial.value };
  const task = useTask(!!checked && ((job) => ask((engine) => engine.readyTerms(options, job))), [
    checked,
    includePartial.value,
  ]);
  const { value: terms, latest } = task;
  const isUploadable = lastResult.value?.overview.ingests && terms && !terms.refusal && terms.blockers.length === 0;
  const report = terms?.reportName;
  const html = async (job: Job) => {
    const page = await advise((adviser) => adviser.htmlReport(!withoutValues.value), job);
    return new Blob([page], { type: "text/html" });
  };

  return (
    <Dialog title="Downloads" onClose={closeDialog}>
      <TaskError error={task.error} />
      <Download
        primary
        holdsEdits
        title="Ready file"
        rows={latest?.rows}
        name={terms?.refusal || terms?.asksRefresh ? undefined : terms?.readyName}
        make={(job) => readyFile(options, job)}
        option={includePartial.value}
      >
        <p class="soft">
          {isParquet.value
            ? "Every row that Data 360 would store, as Parquet with the same schema"
            : "The header and every row that Data 360 would store, as UTF-8"}
          {lastResult.value?.fixed && ", with your fixes"}.{isUploadable && " Upload this one."}
        </p>
        {latest && <Terms terms={latest} />}
        {latest?.partial && (
          <PartialChoice
            partial={latest.partial}
            included={includePartial.value}
            onChange={(on) => (includePartial.value = on)}
          />
        )}
      </Download>
      <Download
        title="Problem file"
        rows={latest?.problemRows}
        name={terms?.problemRows ? terms.problemsName : undefined}
        make={(job) => ask((engine) => engine.problemFile(options, job))}
        option={includePartial.value}
      >
        {isParquet.value ? (
          <p class="soft">
            Every row that does not load whole, with its reason, as CSV. Correct these rows at the source: Rowcall does
            not write them back into Parquet.
          </p>
        ) : (
          <p class="soft">
            Every row that does not load whole, with its reason. Correct it in a spreadsheet, and keep the columns that
            start with <code>rowcall_</code>. Then drop it here with the ready file or your own: each row replaces the
            one that it came from.
          </p>
        )}
      </Download>
      {lastResult.value && <FindingsDownload checked={lastResult.value} name={report} />}
      <Download title="Report" name={report && `${report}.html`} make={html} option={withoutValues.value}>
        <p class="soft">One page to send on: counts, causes, examples and settings.</p>
        <Choice checked={withoutValues.value} onChange={(on) => (withoutValues.value = on)}>
          Leave out all cell values
        </Choice>
      </Download>
      <Download
        title="JSON report"
        name={report && `${report}.json`}
        make={(job) => ask((engine) => engine.jsonReport(job))}
      >
        <p class="soft">Every finding, as the command line gives it.</p>
      </Download>
      {status.value.state === "checking" && <Progress label="Checking again…" done={progress.value.done} />}
    </Dialog>
  );
}

/** Opens the list of files that the check can give. */
export function showDownloads(): void {
  showDialog(<DownloadDialog />);
}
