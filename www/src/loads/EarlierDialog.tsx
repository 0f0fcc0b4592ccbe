import { useSignal } from "@preact/signals";
import type { Stream } from "../engine/types.ts";
import { closeDialog } from "../state/dialog.ts";
import { setEarlier } from "../state/earlier.ts";
import type { EarlierLoad } from "../state/snapshot.ts";
import { streamToKeep } from "../state/stream.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Choice } from "../ui/inputs.tsx";
import { FileZone } from "./parts.tsx";

type Kind = EarlierLoad["kind"];

/** Whether the stream's ready file may differ from its source in more than the rows that it leaves out. */
export function changesItsFiles({ rewrites = [], file = {} }: Stream): boolean {
  return rewrites.length > 0 || Boolean(file.encoding || file.sheet || file.headerRow || file.members?.length);
}

/** Asks whether the stream's fixes had been applied to the earlier file when it was sent. */
export function EarlierQuestion({ kind, onChange }: { kind: Kind | undefined; onChange: (kind: Kind) => void }) {
  const answer = (value: Kind, words: string, effect: string) => (
    <Choice group="earlier" checked={kind === value} onChange={() => onChange(value)}>
      {words} <span class="hint">{effect}</span>
    </Choice>
  );
  return (
    <fieldset class="question costs">
      <legend>Which file is the earlier load?</legend>
      {answer("sent", "The very file that was uploaded, or an export.", "It is read as it is.")}
      {answer(
        "source",
        "The source of a ready file that was uploaded.",
        "This stream's fixes and reading settings apply to it.",
      )}
    </fieldset>
  );
}

/** Asks for the load that the lake object already holds. */
export function EarlierDialog() {
  const asks = changesItsFiles(streamToKeep.value);
  const kind = useSignal<Kind | undefined>(asks ? undefined : "sent");
  function take(picked: File[]) {
    setEarlier(picked, kind.value);
    closeDialog();
  }
  return (
    <Dialog title="Check against an earlier load" onClose={closeDialog}>
      <p class="soft">
        Some losses leave no problem record: an update that is no newer than the stored row, or the rows that a full
        refresh erases. To find them, Rowcall must know what is stored.
      </p>
      {asks && <EarlierQuestion kind={kind.value} onChange={(answer) => (kind.value = answer)} />}
      {kind.value && <FileZone title="Drop the earlier load here" action="Choose the earlier load" onFiles={take} />}
      <ul class="notes soft">
        <li>
          <strong>The file that you sent last.</strong> This also shows which of its problem rows are repaired.
        </li>
        <li>
          <strong>Or an export of the whole lake object,</strong> which is better after several loads. It needs the key,
          and any Record Modified or event time, under their API names.
        </li>
      </ul>
    </Dialog>
  );
}
