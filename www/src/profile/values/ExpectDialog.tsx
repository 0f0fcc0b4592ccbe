import { useSignal } from "@preact/signals";
import type { Expect, Field } from "../../engine/types.ts";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { editStream, stream } from "../../state/stream.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Choice, Setting } from "../../ui/inputs.tsx";

const NUMERIC = ["number", "percent", "currency"];
const TEMPORAL = ["date", "datetime"];

/** A column as the stream has it. One that the stream does not list is text. */
export function fieldOf(column: string): Field {
  return stream.value.fields?.find(({ name }) => name === column) ?? { name: column, type: "text" };
}

/** Whether the user has set any rule for a field's values. */
export function hasExpectations({ expect }: Field): boolean {
  return !!expect && !!(expect.filled || expect.oneOf?.length || expect.pattern || expect.min || expect.max);
}

function ExpectDialog({ column, allowed }: { column: string; allowed: string[] | undefined }) {
  const field = fieldOf(column);
  const given = allowed ?? field.expect?.oneOf ?? [];
  const draft = useSignal<Expect>({ ...field.expect, oneOf: given });
  const lines = useSignal(given.join("\n"));
  const isDate = TEMPORAL.includes(field.type ?? "text");
  const hasBounds = isDate || NUMERIC.includes(field.type ?? "text");

  function save() {
    if (editStream({ expect: { field: column, expect: draft.value } })) closeDialog();
  }

  function text(part: "pattern" | "min" | "max", name: string, hint?: string) {
    return (
      <Setting name={name} hint={hint}>
        {(id) => (
          <input
            id={id}
            class={part === "pattern" ? "input mono" : "input"}
            spellcheck={false}
            autocomplete="off"
            value={draft.value[part] ?? ""}
            onInput={({ currentTarget }) =>
              (draft.value = { ...draft.value, [part]: currentTarget.value || undefined })
            }
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              // The key would otherwise go on to press the button that opened the dialog.
              event.preventDefault();
              save();
            }}
          />
        )}
      </Setting>
    );
  }

  return (
    <Dialog
      title={`Your rules for ${column}`}
      onClose={closeDialog}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button kind="primary" onClick={save}>
            Set rules
          </Button>
        </>
      }
    >
      <p class="soft">
        Rowcall warns of every value that breaks a rule, in this file and later ones. Data 360 knows nothing of these
        rules, and still loads the row.
      </p>
      <Choice checked={draft.value.filled ?? false} onChange={(filled) => (draft.value = { ...draft.value, filled })}>
        It is never empty
      </Choice>
      {hasBounds && text("min", isDate ? "Earliest" : "Least")}
      {hasBounds &&
        text("max", isDate ? "Latest" : "Greatest", isDate ? "A day such as 2026-01-31, or today." : undefined)}
      <Setting name="Allowed values" hint="One on each line. Leave it empty to allow any.">
        {(id) => (
          <textarea
            id={id}
            class="input allowed-values"
            spellcheck={false}
            value={lines.value}
            onInput={({ currentTarget }) => {
              lines.value = currentTarget.value;
              draft.value = { ...draft.value, oneOf: lines.value.split("\n").filter(Boolean) };
            }}
          />
        )}
      </Setting>
      {text(
        "pattern",
        "Pattern",
        "A regular expression that the whole value must match, such as \\d{5} for five digits.",
      )}
    </Dialog>
  );
}

/** Opens the editor of a column's `expect`. `allowed` is offered in place of its present list of values. */
export function showExpectDialog(column: string, allowed?: string[]): void {
  showDialog(<ExpectDialog column={column} allowed={allowed} />);
}
