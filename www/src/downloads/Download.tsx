import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Job } from "../engine/types.ts";
import { noteDownload } from "../engine/unpack.ts";
import { type Result, result } from "../state/check.ts";
import { keepGuesses } from "../state/stream.ts";
import { noteEditsDownloaded } from "../state/unsaved.tsx";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Progress, TaskError } from "../ui/blocks.tsx";
import { saveFile } from "../ui/files.ts";
import { count } from "../ui/format.ts";
import "./downloads.css";

interface DownloadProps {
  title: string;
  rows?: number;
  /** The name to save it under. Without one, it cannot be made yet. */
  name: string | undefined;
  make: (job: Job) => Promise<Blob>;
  /** The option that its content depends on, besides the check. */
  option?: boolean;
  /** Whether saving it saves every edit by hand. */
  holdsEdits?: boolean;
  primary?: boolean;
  children: ComponentChildren;
}

/** A download that was asked for, and what its content was made from. */
interface Request extends Pick<DownloadProps, "make" | "option" | "holdsEdits"> {
  name: string;
  checked: Result | undefined;
}

/** One file: what it is, and a button that makes it. */
export function Download({ title, rows, name, make, option, holdsEdits, primary, children }: DownloadProps) {
  // What was asked for is kept, so that a later change of the options does not start a download by itself.
  const asked = useSignal<Request | undefined>(undefined);
  const request = asked.value;
  const checked = result.value;
  const isCurrent = request?.checked?.original === checked?.original && request?.option === option;
  const task = useTask(
    request !== undefined &&
      (async (job) => {
        const content = await request.make(job);
        job.signal?.throwIfAborted();
        saveFile(request.name, content);
        // A download may come back to be checked, and must then meet the stream that it was made with.
        keepGuesses();
        noteDownload(request.name, content);
        if (request.holdsEdits && request.checked) noteEditsDownloaded(request.checked.snapshot);
        return request.name;
      }),
    [request],
  );
  const start = () => {
    asked.value = name === undefined ? undefined : { name, make, option, holdsEdits, checked };
  };
  const cancel = () => {
    asked.value = undefined;
  };

  return (
    <section class="download stack">
      <div class="cluster">
        <h3>{title}</h3>
        {rows !== undefined && <span class="hint figure">{count(rows, "row")}</span>}
        <span class="push hint" role="status">
          {task.value && isCurrent && `Saved as ${task.value}`}
        </span>
        <Button
          kind={primary ? "primary" : undefined}
          icon="download"
          label={`Download the ${title.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())}`}
          disabled={name === undefined || task.running}
          onClick={start}
        >
          Download
        </Button>
      </div>
      {children}
      {task.running && <Progress label="Writing…" done={task.progress} onCancel={cancel} />}
      <TaskError error={task.error} />
    </section>
  );
}
