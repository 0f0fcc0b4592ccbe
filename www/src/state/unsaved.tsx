/** Asks before edits by hand are lost. They exist only in this page until a ready file has been downloaded. */

import { signal } from "@preact/signals";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { count } from "../ui/format.ts";
import { type Edits, editsLost, type Snapshot, type Transition } from "./snapshot.ts";
import type { Workspace } from "./workspace.ts";

const downloaded = new WeakSet<Edits>();

/** Notes that a ready file with this snapshot's edits has been saved. */
export function noteEditsDownloaded({ batch }: Snapshot): void {
  downloaded.add(batch.edits);
}

const hasUnsavedEdits = ({ batch }: Snapshot) => batch.edits.size > 0 && !downloaded.has(batch.edits);

/** Every workspace that has had edits. A project has others than the one on show. */
const edited = new Set<Workspace>();

/** Has the browser ask before it leaves a page with edits that were not downloaded. */
export function guardEdits(): void {
  addEventListener("beforeunload", (event) => {
    if ([...edited].some(({ snapshot }) => hasUnsavedEdits(snapshot.value))) event.preventDefault();
  });
}

const question = signal<{ rows: number; isReread: boolean; proceed: () => void } | undefined>(undefined);

/** Makes a change. It asks first if that moves edited rows, or closes a file whose edits were not downloaded. */
export function changeUnlessEditsAreLost(workspace: Workspace, transition: Transition): void {
  const before = workspace.snapshot.peek();
  const after = transition(before);
  const { closed, reread } = editsLost(before, after);
  const rows = reread + (hasUnsavedEdits(before) ? closed : 0);
  if (after.batch.edits.size > 0) edited.add(workspace);
  if (rows === 0) workspace.change(transition);
  else question.value = { rows, isReread: reread > 0, proceed: () => workspace.change(transition) };
}

/** The question, over the page and any other dialog. */
export function DiscardEditsDialog() {
  if (!question.value) return null;
  const { rows, isReread, proceed } = question.value;
  const close = () => {
    question.value = undefined;
  };
  const discard = () => {
    close();
    proceed();
  };
  const footer = (
    <>
      <Button onClick={close}>Keep the edits</Button>
      <Button kind="primary" onClick={discard}>
        Discard the edits
      </Button>
    </>
  );
  return (
    <Dialog title={`Discard your edits to ${count(rows, "row")}?`} onClose={close} footer={footer}>
      <p>
        {isReread
          ? "Reading the file another way can move its rows, so the edits cannot be kept."
          : "This closes the file, and you have not downloaded a ready file with these edits."}
      </p>
    </Dialog>
  );
}
