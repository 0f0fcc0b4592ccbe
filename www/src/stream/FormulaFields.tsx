import { showFormula } from "../formula/FormulaDialog.tsx";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { allFields, TYPE_NAMES } from "../state/fields.ts";
import { change } from "../state/shown.ts";
import { takeEdit } from "../state/snapshot.ts";
import { previewEdit, showRefusedEdit } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";

import { KeyMark } from "./Fields.tsx";

/** Removes a formula field. If that would change anything else, it asks first. */
function removeFormula(name: string): void {
  try {
    const { stream: next, sideEffects } = previewEdit({ removeFormula: name });
    const remove = () => {
      closeDialog();
      change(takeEdit(next));
    };
    if (sideEffects.length === 0) remove();
    else showDialog(<RemoveDialog name={name} sideEffects={sideEffects} onRemove={remove} />);
  } catch (error) {
    showRefusedEdit(error);
  }
}

function RemoveDialog({ name, sideEffects, onRemove }: { name: string; sideEffects: string[]; onRemove: () => void }) {
  const footer = (
    <>
      <Button onClick={closeDialog}>Keep it</Button>
      <Button kind="primary" onClick={onRemove}>
        Remove it
      </Button>
    </>
  );
  return (
    <Dialog title={`Remove ${name}?`} onClose={closeDialog} footer={footer}>
      <ul class="stack tight">
        {sideEffects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The formula fields, each of which opens in the test panel. */
export function FormulaFields() {
  const formulas = allFields.value.filter((field) => field.formula !== undefined);
  return (
    <div class="stream-section stack tight">
      <div class="section-head">
        <h3>Formula fields</h3>
        <Button kind="quiet" icon="plus" label="New formula field" onClick={() => showFormula()}>
          New
        </Button>
      </div>
      {formulas.map((field) => (
        <div key={field.name} class="listed">
          <button type="button" class="listed-text" title="Edit and test" onClick={() => showFormula({ field })}>
            <span class="field-name">
              <span class="clip">{field.name}</span>
              <KeyMark field={field} />
              <span class="hint">{TYPE_NAMES[field.type ?? "text"]}</span>
            </span>
            <code class="clip">{field.formula}</code>
          </button>
          <Button kind="quiet" icon="close" label={`Remove ${field.name}`} onClick={() => removeFormula(field.name)} />
        </div>
      ))}
    </div>
  );
}
