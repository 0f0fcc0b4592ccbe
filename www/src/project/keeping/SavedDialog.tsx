import { useSignal } from "@preact/signals";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { TaskError } from "../../ui/blocks.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { count } from "../../ui/format.ts";
import { Tag } from "../../ui/marks.tsx";
import { openProject } from "../state/drop.ts";
import { amend, enqueue, step } from "../state/history.ts";
import { askProject, NO_FILES } from "../state/worker.ts";
import { moment, showHistory } from "./History.tsx";
import { type Saved, saved, savedProjects, unreadable } from "./projects.ts";

/** Runs an action, and shows in the dialog why it failed. */
type Attempt = (action: () => Promise<void>) => void;

/** Saves the open project under `name`, as a new one or in place of another. */
function save(name: string, replacing: Saved | undefined): Promise<void> {
  return enqueue("Saving", async () => {
    const open = step.value?.project;
    if (!open) return;
    const project = await askProject((extras) => extras.editProject(open, { do: "rename", name }));
    amend({
      project,
      origin: step.value?.origin?.kind === "guess" ? undefined : step.value?.origin,
      savedAs: savedProjects.save(await askProject((extras) => extras.projectForKeeping(project)), replacing),
    });
  });
}

/** Opens a saved project on the files of the open one. */
export function openSaved({ id, json }: Saved): Promise<void> {
  return enqueue("Opening", async () => {
    const project = await askProject((extras) => extras.readProject(json, []));
    openProject({ project, files: step.value?.files ?? NO_FILES, savedAs: id });
  });
}

function SaveForm({ attempt }: { attempt: Attempt }) {
  const draft = useSignal(step.value?.project.name ?? "");
  const name = draft.value.trim();
  const replacing = saved.value.find((other) => other.name === name);
  const isSaved = replacing !== undefined && replacing.id === step.value?.savedAs;
  function submit(event: Event) {
    event.preventDefault();
    attempt(() => save(name, replacing));
  }
  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="cluster project-save">
        <input
          class="input"
          aria-label="The project's name"
          placeholder="A name for this project"
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
        />
        <button type="submit" class="button primary" disabled={name === "" || isSaved}>
          {isSaved ? "Saved" : replacing ? "Replace" : "Save"}
        </button>
      </div>
      <p class="hint">
        {replacing && !isSaved
          ? "This takes the place of the saved project of that name, and keeps its history."
          : "This browser keeps its streams, links and file names, and the counts of each check. It keeps no rows."}
      </p>
    </form>
  );
}

function SavedLine({ project, attempt }: { project: Saved; attempt: Attempt }) {
  const { id, name, streams, checks, savedAt } = project;
  const asks = useSignal(false);
  return (
    <li class="cluster">
      <div>
        <strong>{name}</strong> {id === step.value?.savedAs && <Tag tone="info">open</Tag>}
        <p class="hint">
          {count(streams, "stream")} · {count(checks.length, "check")} · saved {moment.format(savedAt)}
        </p>
      </div>
      {asks.value ? (
        <>
          <Button onClick={() => savedProjects.delete(project.id)}>Delete it and its history</Button>
          <Button kind="quiet" onClick={() => (asks.value = false)}>
            Keep it
          </Button>
        </>
      ) : (
        <>
          <Button label={`Open ${name}`} onClick={() => attempt(() => openSaved(project))}>
            Open
          </Button>
          <Button kind="quiet" label={`History of ${name}`} onClick={() => showHistory(id)}>
            History
          </Button>
          <Button kind="quiet" label={`Delete ${name}`} onClick={() => (asks.value = true)}>
            Delete
          </Button>
        </>
      )}
    </li>
  );
}

function SavedDialog() {
  const error = useSignal<unknown>(undefined);
  const attempt: Attempt = (action) => {
    error.value = undefined;
    action().catch((thrown) => (error.value = thrown));
  };
  return (
    <Dialog title="My projects" onClose={closeDialog}>
      {step.value && <SaveForm attempt={attempt} />}
      <TaskError error={error.value} />
      {saved.value.length > 0 && (
        <ul class="saved-list" aria-label="Saved projects">
          {saved.value.map((project) => (
            <SavedLine key={project.id} project={project} attempt={attempt} />
          ))}
        </ul>
      )}
      {!step.value && saved.value.length === 0 && <p class="soft">No project is saved in this browser.</p>}
      {unreadable.value > 0 && (
        <p class="hint">
          {count(unreadable.value, "more is", "more are")} damaged or from a newer Rowcall, and left untouched.
        </p>
      )}
    </Dialog>
  );
}

/** Opens the list of saved projects, where the open one can be saved too. */
export function showSaved(): void {
  showDialog(<SavedDialog />);
}
