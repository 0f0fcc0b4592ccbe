import type { Assumptions as Answers } from "../engine/types.ts";
import { showLate } from "../loads/entries.tsx";
import { reference } from "../state/reference.ts";
import { editStream, stream } from "../state/stream.ts";
import { Fold } from "../ui/blocks.tsx";
import { optionsOf, Select, Setting } from "../ui/inputs.tsx";
import { EvidenceLabel, Tag } from "../ui/marks.tsx";
import { useWording } from "./useWording.ts";

type Name = keyof Answers;

const QUESTIONS: { [N in Name]-?: { name: string; answers: Record<NonNullable<Answers[N]>, string> } } = {
  duplicates: {
    name: "Repeated key",
    answers: { "keep-last": "Keep the last row", "keep-first": "Keep the first row", "reject-all": "Reject them all" },
  },
  duplicateLog: { name: "Duplicate log", answers: { logged: "Log the lost rows", silent: "Log nothing" } },
  failedConversion: {
    name: "Failed value",
    answers: { "null-field": "Load with the field null", "reject-row": "Reject the row" },
  },
  dateFallback: { name: "Off-pattern date", answers: { common: "Try common patterns", none: "Fail it" } },
  concatNull: {
    name: "Null in CONCAT",
    answers: { empty: "Leave it out", null: "The result is null", word: "Write the word null" },
  },
};

const NAMES = Object.keys(QUESTIONS) as Name[];

/** The switches for what Salesforce has not published. */
export function Assumptions() {
  const wording = useWording();
  const defaults = reference.value?.assumptions;
  const answers = { ...defaults, ...stream.value.assume };
  const changed = NAMES.filter((name) => defaults && answers[name] !== defaults[name]).length;
  return (
    <div class="stream-section">
      <Fold title="Assumptions" gist={changed > 0 ? <Tag tone="warn">{changed} changed</Tag> : "Defaults"}>
        <p class="hint">
          Salesforce has not published these. <EvidenceLabel evidence="assumed" />
        </p>
        {NAMES.map((name) => (
          <Setting key={name} name={QUESTIONS[name].name} hint={wording?.assumptions[name]}>
            {(id) => (
              <Select
                id={id}
                value={answers[name] ?? ""}
                options={optionsOf<string>(QUESTIONS[name].answers)}
                onChange={(answer) => editStream({ assume: { ...answers, [name]: answer } })}
              />
            )}
          </Setting>
        ))}
        <button type="button" class="link" onClick={() => showLate("CalibrationDialog")}>
          Test them in your sandbox
        </button>
      </Fold>
    </div>
  );
}
