/** What is said beside the ready file. */

import { useSignal } from "@preact/signals";
import type { FormulaToAdd, PartialRows, ReadyTerms, Refresh } from "../engine/types.ts";
import { editStream, stream } from "../state/stream.ts";
import { Callout, Snippet } from "../ui/blocks.tsx";
import { count } from "../ui/format.ts";
import { Choice } from "../ui/inputs.tsx";

/** Asks how the stream refreshes, and goes on showing the answer once it is given. */
export function RefreshQuestion() {
  const answer = (refresh: Refresh, words: string) => (
    <Choice group="refresh" checked={stream.value.refresh === refresh} onChange={() => editStream({ refresh })}>
      {words}
    </Choice>
  );
  return (
    <fieldset class="question">
      <legend>Which refresh mode does the data stream use?</legend>
      {answer("upsert", "Upsert")}
      {answer("full", "Full Refresh")}
    </fieldset>
  );
}

/** What the ready file leaves out and may cost, or why it cannot be made. */
export function Terms({ terms }: { terms: ReadyTerms }) {
  const asks = useSignal(false);
  if (terms.asksRefresh) asks.value = true;
  if (terms.refusal) {
    return (
      <Callout tone="bad">
        <p>{terms.refusal}</p>
      </Callout>
    );
  }
  return (
    <>
      {terms.blockers.length > 0 && (
        <Callout tone="bad">
          <p>
            <strong>Do not upload it yet.</strong>
          </p>
          {terms.blockers.map((blocker) => (
            <p key={blocker}>{blocker}</p>
          ))}
        </Callout>
      )}
      {terms.notes.length > 0 && (
        <ul class="notes soft">
          {terms.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <Formulas formulas={terms.formulas} />
      {(terms.caution || asks.value) && (
        <Callout tone={terms.caution ? "warn" : "plain"}>
          {asks.value && <RefreshQuestion />}
          {terms.caution && <p>{terms.caution}</p>}
        </Callout>
      )}
    </>
  );
}

function Formulas({ formulas }: { formulas: FormulaToAdd[] }) {
  if (formulas.length === 0) return null;
  return (
    <Callout tone="info">
      <p>
        It loads as checked only if the data stream in Data 360 has{" "}
        {formulas.length === 1 ? "this formula field" : "these formula fields"}. The file does not hold{" "}
        {formulas.length === 1 ? "its" : "their"} values.
      </p>
      {formulas.map(({ name, type, formula, isKey }) => (
        <div key={name}>
          <p>
            <strong>{name}</strong> <span class="hint">{isKey ? `${type}, the primary key` : type}</span>
          </p>
          <Snippet text={formula} />
        </div>
      ))}
    </Callout>
  );
}

interface PartialChoiceProps {
  partial: PartialRows;
  included: boolean;
  onChange: (included: boolean) => void;
}

/** Whether to send the rows that would be stored with a value missing, and what each answer costs. */
export function PartialChoice({ partial, included, onChange }: PartialChoiceProps) {
  const answer = (include: boolean, words: string, cost: string) => (
    <Choice group="partial" checked={included === include} onChange={() => onChange(include)}>
      {words} <span class="hint">{cost}</span>
    </Choice>
  );
  return (
    <fieldset class="question costs">
      <legend>{count(partial.rows, "row")} would load with a value missing</legend>
      {answer(true, "Send with the rest.", partial.ifSent)}
      {answer(false, "Hold back.", partial.ifHeldBack)}
    </fieldset>
  );
}
