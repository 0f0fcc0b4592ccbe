import { useSignal } from "@preact/signals";
import { files } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { isKept, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { saveFile } from "../ui/files.ts";
import { count, messageOf } from "../ui/format.ts";
import { moment, showHistory } from "./History.tsx";
import { openSaved, saveOpenStream } from "./review.ts";
import { type Saved, saved, savedStreams, unreadable } from "./streams.ts";
import "./saved.css";

function exportStream({ name, json }: Pick<Saved, "name" | "json">): void {
  saveFile(`${name}.stream.json`, new Blob([json], { type: "application/json" }));
}

/** Saves the stream that is open. Nothing is replaced but by the button that says so. */
function SaveForm() {
  const typed = useSignal(stream.value.name ?? "");
  const outcome = useSignal<{ saved?: string; error?: string } | "saving">({});
  const name = typed.value.trim();
  const namesake = saved.value.findLast((other) => other.name === name);
  const { saved: justSaved, error } = outcome.value === "saving" ? {} : outcome.value;

  async function save(replacing?: Saved) {
    outcome.value = "saving";
    try {
      await saveOpenStream(name, replacing);
      outcome.value = { saved: name };
    } catch (thrown) {
      outcome.value = { error: `The stream was not saved, and is still open here. ${messageOf(thrown)}` };
    }
  }

  const disabled = name === "" || outcome.value === "saving" || justSaved === name;
  const asks = namesake && justSaved !== name;
  return (
    <section class="stack tight">
      <h3>
        <label for="saved-name">Save the open stream as</label>
      </h3>
      <div class="save-form cluster">
        <input
          id="saved-name"
          class="input"
          autocomplete="off"
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && !disabled && !asks && save()}
        />
        <Button kind={asks ? undefined : "primary"} disabled={disabled} onClick={() => save(namesake)}>
          {asks ? "Replace" : "Save"}
        </Button>
      </div>
      <p class="hint" role="status">
        {asks && "A saved stream has this name. Replace its settings and keep its history, or choose another name."}
        {justSaved === name && "Saved. It will be offered for files that have its columns."}
      </p>
      <TaskError error={error} />
    </section>
  );
}

function Listed({ one }: { one: Saved }) {
  const deleting = useSignal(false);
  const action = (verb: string, onClick: () => void) => (
    <Button kind="quiet" label={`${verb} ${one.name}`} onClick={onClick}>
      {verb}
    </Button>
  );
  const use = () => {
    closeDialog();
    openSaved(one);
  };
  return (
    <li class="saved-stream cluster">
      <div>
        <strong>{one.name}</strong>
        <p class="hint">
          {deleting.value
            ? "Delete it and its history? This cannot be undone."
            : `Saved ${moment.format(one.savedAt)} · ${count(one.checks.length, "check")}`}
        </p>
      </div>
      <span>
        {!deleting.value && action("Use", use)}
        {!deleting.value && action("History", () => showHistory(one))}
        {action("Export", () => exportStream(one))}
        {action(deleting.value ? "Keep" : "Delete", () => {
          deleting.value = !deleting.value;
        })}
        {deleting.value && action("Yes, delete", () => savedStreams.delete(one.id))}
      </span>
    </li>
  );
}

function SavedDialog() {
  return (
    <Dialog title="My streams" onClose={closeDialog}>
      {(files.value.length > 0 || isKept.value) && <SaveForm />}
      {saved.value.length > 0 && (
        <ul aria-label="Streams in this browser">
          {saved.value.map((one) => (
            <Listed key={one.id} one={one} />
          ))}
        </ul>
      )}
      {unreadable.value > 0 && (
        <p class="soft">
          Not listed, and left untouched: {count(unreadable.value, "stream")} that this Rowcall cannot read. A newer one
          may.
        </p>
      )}
      <p class="hint">
        Streams are kept in this browser only, without any rows. Clearing its data removes them, so export what you
        would miss.
      </p>
    </Dialog>
  );
}

/** Lists the saved streams, and offers to save the open one. */
export function showSaved(): void {
  showDialog(<SavedDialog />);
}
