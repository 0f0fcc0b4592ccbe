/** What the formula panel points out about a formula that compiles. */

import type { Copied, TypeNote } from "../../engine/types.ts";
import { allFields } from "../../state/fields.ts";
import { editStream, stream } from "../../state/stream.ts";
import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { askLanguage } from "../language.ts";
import "./notes.css";

function readAsText(name: string): void {
  const listed = stream.value.fields?.find((field) => field.name === name);
  editStream({ column: { ...listed, name, type: "text", guessed: false } });
}

/** The columns that the formula treats as text though they are not, each with the way to make it so. */
export function TypeNotes({ notes }: { notes: TypeNote[] }) {
  return (
    <>
      {notes.map(({ column, message }) => (
        <p key={column} class="diagnostic" data-tone="warn" role="status">
          <span>{message}</span>
          <Button onClick={() => readAsText(column)}>Read “{column}” as text</Button>
        </p>
      ))}
    </>
  );
}

/** Says so if `label` would share another field's API name. `previous` is the field's own label, if it has been saved. */
export function LabelNote({ label, previous }: { label: string; previous?: string }) {
  const others = allFields.value.map(({ name }) => name).filter((name) => name !== previous);
  const { latest: clash } = useTask(
    () => askLanguage((language) => language.labelClash(label, others)),
    [label, allFields.value],
  );
  return clash ? (
    <p class="diagnostic" data-tone="warn" role="status">
      {clash}
    </p>
  ) : null;
}

/** The formula as Data 360's editor takes it. */
export function Data360Form({ copied, typed }: { copied: Copied; typed: string }) {
  if (copied.text === typed.trim()) return <p class="hint">In Data 360, write it just as it is here.</p>;
  return (
    <section class="stack tight" aria-label="In Data 360">
      <span class="hint">In Data 360, write it like this</span>
      <pre class="data360-form">{copied.text}</pre>
    </section>
  );
}
