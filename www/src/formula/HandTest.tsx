import type { Signal } from "@preact/signals";
import type { Evaluation } from "../engine/types.ts";
import { Value } from "../ui/marks.tsx";
import { TypedValue } from "./notes/TypedValue.tsx";

/** A box for each field that the formula reads, and its result as they are typed in. */
export function HandTest({ evaluation, typed }: { evaluation: Evaluation; typed: Signal<Map<string, string>> }) {
  const { readings, value, failure, type } = evaluation;
  return (
    <section class="hand-test" aria-label="Test with your own values">
      {readings.map((reading) => (
        <TypedValue
          key={reading.name}
          reading={reading}
          text={typed.value.get(reading.name) ?? ""}
          onInput={(text) => (typed.value = new Map(typed.value).set(reading.name, text))}
        />
      ))}
      <div class="stack tight hand-result">
        <span class="hint">Result{value !== undefined && ` (${type})`}</span>
        <output aria-label="Result" data-tone={failure ? "bad" : "info"}>
          {failure ?? <Value text={value} />}
        </output>
      </div>
    </section>
  );
}
