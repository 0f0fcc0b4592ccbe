import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Copied, Field, FormulaDraft, RowCheck, Span, Starter } from "../engine/types.ts";
import { advise } from "../state/advice.ts";
import { lastResult, result } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { allFields, TYPE_OPTIONS, takesPattern } from "../state/fields.ts";
import { editStream, stream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { CopyButton, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Select } from "../ui/inputs.tsx";
import { showToast } from "../ui/Toast.tsx";
import type { Editor } from "./editor.ts";
import { FormulaEditor } from "./FormulaEditor.tsx";
import { FunctionList } from "./FunctionList.tsx";
import { HandTest } from "./HandTest.tsx";
import { askLanguage } from "./language.ts";
import { Data360Form, LabelNote, TypeNotes } from "./notes/Notes.tsx";
import { WholeFileTest } from "./WholeFileTest.tsx";
import "./formula.css";

/** Milliseconds without typing before the whole file is tried. */
const TRIAL_DELAY = 150;

interface Props {
  /** The formula field to edit. Without one, a new one is made. */
  field?: Field;
  /** Whether it was opened to make the primary key. */
  asKey?: boolean;
  /** What had been typed when the dialog was last closed. */
  unsaved?: FormulaDraft;
  /** The check to edit in place of a field. One with no index is new. */
  check?: RowCheck & { index?: number };
}

function isTaken(name: string, own: Field | undefined): boolean {
  return name !== own?.name && allFields.value.some((field) => field.name === name);
}

function freeLabel(wanted: string, own?: Field): string {
  let label = wanted;
  for (let number = 2; isTaken(label, own); number++) label = `${wanted} ${number}`;
  return label;
}

function CopyForData360({ copied }: { copied: Copied }) {
  return (
    <div class="copy-formula">
      <CopyButton text={copied.text}>Copy for Data 360</CopyButton>
      {copied.assumed.length > 0 && <span class="hint">Rests on assumptions: {copied.assumed.join(", ")}</span>}
    </div>
  );
}

function FormulaDialog({ field, asKey, check, unsaved }: Props) {
  const savedFormula = (check ?? field)?.formula ?? "";
  const editor = useRef<Editor | null>(null);
  const label = useSignal(unsaved?.name ?? check?.name ?? field?.name ?? freeLabel(asKey ? "Key" : "Formula"));
  const labelIsOwn = useSignal(field !== undefined);
  const type = useSignal(check ? "boolean" : (unsaved?.type ?? field?.type ?? "text"));
  const text = useSignal({ formula: unsaved?.formula ?? savedFormula, cursor: 0 });
  const typed = useSignal(new Map<string, string>());

  const name = label.value.trim();
  const { formula, cursor } = text.value;
  const labelFault = check
    ? undefined
    : !name
      ? "Give it a label."
      : isTaken(name, field)
        ? "Another field has this label."
        : undefined;
  // Until it is saved, an edited field keeps its old name, so that the trial replaces the saved field.
  const draft: FormulaDraft = { name: field?.name ?? freeLabel(name || "Formula"), type: type.value, formula };
  const format = takesPattern(type.value) ? field?.format : undefined;
  const columns = lastResult.value?.overview.columns.filter((column) => !column.isFormula).map(({ name }) => name);

  const analysing = useTask(async () => {
    const analysis = await askLanguage((language) =>
      language.analyse(stream.value, columns, draft, cursor, [...typed.value]),
    );
    return { text: formula, analysis };
  }, [formula, cursor, type.value, typed.value, stream.value, lastResult.value]);
  const analysed = analysing.latest;
  const evaluation = analysed?.text === formula ? analysed.analysis.evaluation : undefined;

  const checked = result.value;
  const trial = useTask(
    !check &&
      !!checked &&
      !!evaluation &&
      ((job) => advise((adviser) => adviser.tryFormula({ ...draft, format }, job), job)),
    [checked, formula, type.value],
    TRIAL_DELAY,
  );
  const starters = useTask(() => askLanguage((language) => language.starters(stream.value, columns ?? [])), []).value;

  /** Before the editor has loaded, this changes the text that it will start with. */
  function insert(inserted: string, span?: Span, back = 0) {
    if (editor.current) return editor.current.insert(inserted, span, back);
    const { from, to } = span ?? { from: cursor, to: cursor };
    text.value = {
      formula: formula.slice(0, from) + inserted + formula.slice(to),
      cursor: from + inserted.length - back,
    };
  }

  function startFrom(starter: Starter) {
    insert(starter.formula, { from: 0, to: formula.length });
    type.value = starter.type;
    if (!labelIsOwn.value) label.value = freeLabel(starter.label);
  }

  function save(makeKey: boolean) {
    const saved = { ...field, ...draft, name, format };
    if (editStream({ formula: { previous: field?.name, field: saved, asKey: makeKey } })) closeDialog();
  }

  function onClose() {
    closeDialog();
    if (formula.trim() === savedFormula.trim()) return;
    const run = () => showFormula({ field, asKey, check, unsaved: { name: label.value, type: type.value, formula } });
    showToast({
      tone: "info",
      text: "The formula was not saved.",
      action: { label: "Reopen it", run },
      outlivesDialog: true,
    });
  }

  /** Escape also closes the editor's list of completions, so one press too many must not lose what was typed. */
  function onEscape() {
    if (formula.trim() === savedFormula.trim()) return closeDialog();
    showToast({
      tone: "info",
      text: "This formula is not saved yet.",
      action: { label: "Discard it", run: closeDialog },
    });
  }

  const blocked = !evaluation || labelFault !== undefined;
  const isKey = field !== undefined && field.name === stream.value.primaryKey;
  const shownEvaluation = formula.trim() ? analysed?.analysis.evaluation : undefined;
  const saveCheck = () => editStream({ check: { index: check?.index, check: { name, formula } } }) && closeDialog();
  const footer = check ? (
    <Button kind="primary" disabled={blocked} onClick={saveCheck}>
      Save check
    </Button>
  ) : (
    <>
      {shownEvaluation && <CopyForData360 copied={shownEvaluation.copied} />}
      <Button kind={asKey ? undefined : "primary"} disabled={blocked} onClick={() => save(false)}>
        Save field
      </Button>
      {!field && type.value === "boolean" && (
        <Button disabled={blocked} onClick={saveCheck}>
          Use as a check
        </Button>
      )}
      {!isKey && (
        <Button kind={asKey ? "primary" : undefined} icon="key" disabled={blocked} onClick={() => save(true)}>
          Use as primary key
        </Button>
      )}
    </>
  );

  return (
    <Dialog
      wide
      title={check ? "Check on each row" : field ? "Edit formula field" : "New formula field"}
      onClose={onClose}
      onEscape={onEscape}
      footer={footer}
    >
      <div class="formula-panel">
        <div class="stack">
          <div class="formula-head">
            <label class="stack tight">
              <span class="soft">{check ? "What should hold, such as “Ships after it is placed”" : "Field label"}</span>
              <input
                class="input"
                value={label.value}
                aria-invalid={labelFault !== undefined}
                onInput={(event) => {
                  label.value = event.currentTarget.value;
                  labelIsOwn.value = true;
                }}
              />
            </label>
            {!check && (
              <div class="stack tight">
                <label class="soft" for="return-type">
                  Return type
                </label>
                <Select
                  id="return-type"
                  value={type.value}
                  options={TYPE_OPTIONS}
                  onChange={(to) => (type.value = to)}
                />
              </div>
            )}
          </div>
          {labelFault && (
            <p class="diagnostic" data-tone="bad" role="alert">
              {labelFault}
            </p>
          )}
          {!labelFault && <LabelNote label={name} previous={field?.name} />}
          <FormulaEditor
            editor={editor}
            text={formula}
            analysed={analysed}
            onChange={(formula, cursor) => (text.value = { formula, cursor })}
          />
          <TaskError error={analysing.error} />
          {check && (
            <p class="hint">A row breaks this check where the formula gives false or an error. It still loads.</p>
          )}
          {!check && formula.trim() === "" && (
            <div class="stack tight">
              <h3>Start from</h3>
              <div class="cluster">
                {starters?.map((starter) => (
                  <Button key={starter.title} onClick={() => startFrom(starter)}>
                    {starter.title}
                  </Button>
                ))}
              </div>
            </div>
          )}
          {shownEvaluation && <TypeNotes notes={shownEvaluation.typeNotes} />}
          {evaluation && formula.trim() !== "" && <Data360Form copied={evaluation.copied} typed={formula} />}
          {shownEvaluation && <HandTest evaluation={shownEvaluation} typed={typed} />}
          {shownEvaluation && checked && !check && <WholeFileTest task={trial} />}
        </div>
        <FunctionList onInsert={(name) => insert(`${name}()`, undefined, 1)} />
      </div>
    </Dialog>
  );
}

/** Opens the test panel. It works with or without a file. */
export function showFormula(props: Props = {}): void {
  showDialog(<FormulaDialog {...props} />);
}
