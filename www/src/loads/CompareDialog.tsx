import { askExtras } from "../engine/extras.ts";
import type { Counts } from "../engine/types.ts";
import { progress, result, status } from "../state/check.ts";
import { closeDialog } from "../state/dialog.ts";
import { stream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Fold, Progress, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { optionsOf, Setting, TextInput } from "../ui/inputs.tsx";
import { Compared } from "./Compared.tsx";
import { type Actual, actual, useComparison } from "./comparison.ts";
import { FileZone, Queries } from "./parts.tsx";
import { PasteResult } from "./results.tsx";

const COUNTS = optionsOf<keyof Counts>({
  processed: "Records Processed",
  added: "Records Added",
  problemRecords: "Problem Records",
});

function tell(more: Partial<Actual>): void {
  actual.value = { ...actual.value, ...more };
}

function StreamQueries() {
  const task = useTask(({ signal }) => askExtras((extras) => extras.queries(stream.value), signal), [stream.value]);
  return (
    <>
      <p class="soft">
        Run these in Data 360's Query Editor or through its Query API. If your lake object has another name, change it
        in them.
      </p>
      <Queries queries={task.value} />
      <TaskError error={task.error} />
    </>
  );
}

/** Takes what is known of the real load, and lays it beside the prediction. */
export function CompareDialog() {
  const task = useComparison(result.value);
  const given = actual.value;
  const now = status.value;
  return (
    <Dialog wide title="Compare with what really happened" onClose={closeDialog}>
      <p class="soft">
        After loading this file as it is, give the run's counts from Refresh History, an export of its problem records,
        or both.
      </p>
      <div class="real-load">
        <div class="stack tight">
          {COUNTS.map(([key, name]) => (
            <Setting key={key} name={name}>
              {(id) => <TextInput id={id} value={given[key] ?? ""} onChange={(text) => tell({ [key]: text.trim() })} />}
            </Setting>
          ))}
          <Setting name="Day of the load">
            {(id) => (
              <TextInput
                id={id}
                placeholder="YYYY-MM-DD"
                value={given.loaded ?? ""}
                onChange={(text) => tell({ loaded: text.trim() })}
              />
            )}
          </Setting>
        </div>
        <FileZone
          title="Drop the PR_ export here"
          action="Choose the export"
          files={given.exports}
          onFiles={(exports) => tell({ exports, run: undefined })}
        />
      </div>
      <PasteResult onFile={(file) => tell({ exports: [file], run: undefined })} />
      <Fold title="Queries for the export">
        <StreamQueries />
      </Fold>
      {now.state === "checking" && <Progress label="Checking…" done={progress.value.done} />}
      {task.running && <Progress label="Comparing…" done={task.progress} />}
      <TaskError error={now.state === "failed" ? now.error : task.error} />
      {task.value && <Compared comparison={task.value} onRun={(run) => tell({ run })} />}
    </Dialog>
  );
}
