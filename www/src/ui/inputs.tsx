/** Form controls that report a finished change, as a typed value. */

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useReducer } from "preact/hooks";

/** A value and the words for it. */
export type Option<T extends string> = readonly [value: T, text: string];

/** The options of a table that has words for every value of a type. */
export function optionsOf<T extends string>(words: Record<T, string>): Option<T>[] {
  return Object.entries(words) as [T, string][];
}

/** A control is named either by a `<label>` that points at its `id`, or by `label`. */
interface Named {
  id?: string;
  label?: string;
}

interface SelectProps<T extends string> extends Named {
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
  onFocus?: () => void;
}

/** A drop-down list. A value that is not among the options is still shown, so that the list never misleads. */
export function Select<T extends string>({ id, label, value, options, onChange, onFocus }: SelectProps<T>) {
  const all = options.some(([known]) => known === value) ? options : [[value, value] as const, ...options];
  // Drawn again after every choice, so that one that was refused does not stay on show.
  const [, redraw] = useReducer<number, void>((times) => times + 1, 0);
  return (
    <select
      id={id}
      class="input"
      aria-label={label}
      value={value}
      onChange={(event) => {
        onChange(event.currentTarget.value as T);
        redraw();
      }}
      onFocus={onFocus}
    >
      {all.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface TextProps extends Named {
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  mono?: boolean;
}

/** A text box that reports on Enter or on leaving it, since each change starts a check. */
export function TextInput({ id, label, value, onChange, placeholder, mono }: TextProps) {
  // Held here so that a result arriving mid-word does not wipe what was typed.
  const draft = useSignal<string | undefined>(undefined);
  return (
    <input
      id={id}
      class={mono ? "input mono" : "input"}
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      autocomplete="off"
      value={draft.value ?? value}
      data-applied={draft.value === undefined ? "" : undefined}
      onInput={(event) => {
        draft.value = event.currentTarget.value;
      }}
      onChange={(event) => {
        onChange(event.currentTarget.value);
        draft.value = undefined;
      }}
    />
  );
}

/** A box that narrows a list as the user types. */
export function SearchInput({ label, text }: { label: string; text: Signal<string> }) {
  return (
    <input
      class="input"
      type="search"
      aria-label={label}
      placeholder={label}
      value={text.value}
      onInput={(event) => {
        text.value = event.currentTarget.value;
      }}
    />
  );
}

interface ChoiceProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
  /** The name of a radio group. Without one, this is a checkbox. */
  group?: string;
}

/** A checkbox or radio button with its label. */
export function Choice({ checked, onChange, children, group }: ChoiceProps) {
  return (
    <label class="choice">
      <input
        type={group ? "radio" : "checkbox"}
        name={group}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface SettingProps {
  name: string;
  children: (id: string) => ComponentChildren;
  /** Shown beside the name, such as the mark of a guess. */
  mark?: ComponentChildren;
  hint?: ComponentChildren;
}

/** One line of a settings form: a name and its control. */
export function Setting({ name, children, mark, hint }: SettingProps) {
  const id = useId();
  return (
    <div class="setting">
      <span class="setting-name">
        <label for={id}>{name}</label>
        {mark}
      </span>
      {children(id)}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}
