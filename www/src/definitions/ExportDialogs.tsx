/** The stream in the forms that Data 360 takes: an Ingestion API schema, and a sheet for its wizard. */

import type { ComponentChildren } from "preact";
import { askExtras } from "../engine/extras.ts";
import type { SetupEntry } from "../engine/types.ts";
import { closeDialog } from "../state/dialog.ts";
import { stream, streamToKeep } from "../state/stream.ts";
import { type Task, useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Snippet, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { saveFile } from "../ui/files.ts";

interface Props {
  title: string;
  task: Task<{ text: string }>;
  /** What follows the stream's name in the name of the download. */
  suffix: string;
  action: string;
  children: ComponentChildren;
}

function ExportDialog({ title, task, suffix, action, children }: Props) {
  const save = () => task.value && saveFile(`${stream.value.name ?? "rowcall"}${suffix}`, new Blob([task.value.text]));
  const footer = (
    <Button kind="primary" icon="download" disabled={!task.value} onClick={save}>
      {action}
    </Button>
  );
  return (
    <Dialog title={title} onClose={closeDialog} footer={footer}>
      {children}
      {task.running && <p class="hint">Writing…</p>}
      <TaskError error={task.error} />
    </Dialog>
  );
}

export function SchemaDialog() {
  const present = streamToKeep.value;
  const task = useTask(
    async ({ signal }) => ({ text: await askExtras((extras) => extras.schema(present), signal) }),
    [present],
  );
  return (
    <ExportDialog title="Ingestion API schema" task={task} suffix=".yaml" action="Download the schema">
      <p class="soft">
        The file that an Ingestion API connector asks for, checked against the platform's naming rules.
      </p>
      {task.value && <Snippet text={task.value.text} />}
    </ExportDialog>
  );
}

function Entry({ label, value, paste, notes }: SetupEntry) {
  return (
    <div class="setup-entry">
      <dt class="soft">{label}</dt>
      <dd class="stack tight">
        <span>{value}</span>
        {paste && <Snippet text={paste} />}
        {notes.map((note, index) => (
          <p key={index} class="hint">
            {note}
          </p>
        ))}
      </dd>
    </div>
  );
}

export function SetupSheetDialog() {
  const present = streamToKeep.value;
  const task = useTask(
    ({ signal }) =>
      askExtras(
        async (extras) => ({ ...(await extras.setupSheet(present)), text: await extras.setupText(present) }),
        signal,
      ),
    [present],
  );
  return (
    <ExportDialog title="Set-up sheet" task={task} suffix="-setup.txt" action="Download the sheet">
      <p class="soft">Enter these in Data 360's new-stream wizard, so that the real stream is the one checked here.</p>
      {task.value?.steps.map(({ title, entries }, index) => (
        <section key={title} class="stack tight">
          <h3>
            {index + 1}. {title}
          </h3>
          <dl>
            {entries.map((entry) => (
              <Entry key={entry.label} {...entry} />
            ))}
          </dl>
        </section>
      ))}
    </ExportDialog>
  );
}
