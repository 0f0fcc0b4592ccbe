import { useId } from "preact/hooks";
import type { InputReading } from "../../engine/types.ts";
import { TYPE_OPTIONS } from "../../state/fields.ts";
import "./notes.css";

interface Props {
  reading: InputReading;
  text: string;
  onInput: (text: string) => void;
}

/** A box for one input of a formula, with its type and what the formula gets from it. */
export function TypedValue({ reading: { name, type, format, value, failure }, text, onInput }: Props) {
  const id = useId();
  const typeName = TYPE_OPTIONS.find(([option]) => option === type)?.[1] ?? type;
  return (
    <div class="stack tight">
      <div class="typed-head hint">
        <label class="clip" for={id}>
          {name}
        </label>
        <span id={`${id}-type`} class="clip">
          {format ? `${typeName}, ${format}` : typeName}
        </span>
      </div>
      <input
        id={id}
        class="input"
        placeholder="null"
        value={text}
        aria-invalid={failure !== undefined}
        aria-describedby={`${id}-type ${id}-reading`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <p id={`${id}-reading`} class="typed-reading hint" data-tone={failure ? "bad" : undefined}>
        {failure ?? (value !== undefined && `The formula gets ${value}`)}
      </p>
    </div>
  );
}
