/** The user's own rules, apart from Data 360's: the note, expectations, checks, warnings and limits. */

import type { ComponentChildren } from "preact";
import type { RuleSetting } from "../engine/types.ts";
import { showFormula } from "../formula/FormulaDialog.tsx";
import { reference } from "../state/reference.ts";
import { editStream, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { Fold } from "../ui/blocks.tsx";
import { count } from "../ui/format.ts";
import { optionsOf, Select, Setting, TextInput } from "../ui/inputs.tsx";
import { useWording } from "./useWording.ts";

const SETTINGS = optionsOf<RuleSetting | "">({ "": "Show it", fail: "Fail the check", off: "Hide it" });

/** What this stream makes of one warning. */
export function WarningSetting({ rule, name }: { rule: string; name: string }) {
  const settings: Record<string, RuleSetting | undefined> = stream.value.rules ?? {};
  return (
    <Setting name={name}>
      {(id) => (
        <Select
          id={id}
          value={settings[rule] ?? ""}
          options={SETTINGS}
          onChange={(setting) => editStream({ rule: { id: rule, setting: setting || undefined } })}
        />
      )}
    </Setting>
  );
}

function Listed({ name, onRemove, children }: { name: string; onRemove: () => void; children: ComponentChildren }) {
  return (
    <div class="listed">
      {children}
      <Button kind="quiet" icon="close" label={`Remove the rule: ${name}`} onClick={onRemove} />
    </div>
  );
}

function Limits() {
  const { maxProblems, maxErased, minRows } = stream.value.limits ?? {};
  const limit = (name: string, value: string | number | undefined, usual: string, set: (text?: string) => void) => (
    <Setting name={name}>
      {(id) => (
        <TextInput
          id={id}
          value={`${value ?? ""}`}
          placeholder={usual}
          onChange={(text) => set(text.trim() || undefined)}
        />
      )}
    </Setting>
  );
  return (
    <div class="settings">
      {limit("Problems allowed", maxProblems, "None. Or 10, or 0.5%", (text) => editStream({ maxProblems: text }))}
      {limit("Erasure allowed", maxErased, "10%, or ten rows", (text) => editStream({ maxErased: text }))}
      {limit("Fewest rows", minRows, "Any number", (text) => editStream({ minRows: text }))}
    </div>
  );
}

/** The note that stewards see with the link and above each result. */
export function Note() {
  const { note = "" } = stream.value;
  return (
    <div class="stream-section">
      <Fold title="Note for stewards" gist={note || "None"}>
        <textarea
          key={note}
          class="input"
          rows={3}
          aria-label="What to do, and whom to ask"
          placeholder="What to do, and whom to ask"
          defaultValue={note}
          onChange={(event) => editStream({ note: event.currentTarget.value })}
        />
      </Fold>
    </div>
  );
}

/** `children` are drawn only while the section is open. */
export function OwnRules({ children }: { children: ComponentChildren }) {
  const { checks = [], rules = {}, limits = {} } = stream.value;
  const expectations = useWording()?.expectations ?? [];
  const total = expectations.length + checks.length + Object.keys(rules).length + Object.keys(limits).length;
  const titleOf = (rule: string) => reference.value?.rules.find(({ id }) => id === rule)?.title ?? rule;
  return (
    <div class="stream-section">
      <Fold title="Your rules" gist={total > 0 ? count(total, "rule") : "None"}>
        <p class="hint">
          Data 360 knows nothing of these, so they change no row's outcome. Say what a column should hold under Columns.
        </p>
        {expectations.map(([field, words]) => (
          <Listed key={field} name={field} onRemove={() => editStream({ expect: { field, expect: {} } })}>
            <p class="listed-text">
              <strong>{field}</strong> {words}
            </p>
          </Listed>
        ))}
        {checks.map((check, index) => (
          <Listed key={index} name={check.name} onRemove={() => editStream({ removeCheck: index })}>
            <button
              type="button"
              class="listed-text"
              title="Edit this check"
              onClick={() => showFormula({ check: { ...check, index } })}
            >
              <span class="field-name clip">{check.name}</span>
              <code class="clip">{check.formula}</code>
            </button>
          </Listed>
        ))}
        <Button icon="plus" onClick={() => showFormula({ check: { name: "", formula: "" } })}>
          New check on each row
        </Button>
        {children}
        {Object.keys(rules).map((rule) => (
          <WarningSetting key={rule} rule={rule} name={titleOf(rule)} />
        ))}
        <Limits />
      </Fold>
    </div>
  );
}
