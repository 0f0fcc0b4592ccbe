import { stream as current, isKept } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { count } from "../ui/format.ts";
import { imported } from "./read.ts";
import "./notes.css";

/** What an import did not understand. */
export function NoteList({ notes }: { notes: string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul class="import-notes" aria-label="Notes on the import" tabIndex={0}>
      {notes.map((note, index) => (
        <li key={index}>{note}</li>
      ))}
    </ul>
  );
}

/** The notes of the last import, for as long as its stream is the one being set up. */
export function ImportNotes() {
  const { stream, notes = [] } = imported.value ?? {};
  if (notes.length === 0 || !isKept.value || current.value.name !== stream?.name) return null;
  const dismiss = () => {
    imported.value = undefined;
  };
  return (
    <Callout tone="warn" alert>
      <div class="refusal">
        <div class="stack tight">
          <strong>
            {stream?.name} was imported, with {count(notes.length, "note")}
          </strong>
          <NoteList notes={notes} />
        </div>
        <Button kind="quiet" icon="close" label="Dismiss the notes" onClick={dismiss} />
      </div>
    </Callout>
  );
}
