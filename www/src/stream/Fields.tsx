import { useSignal } from "@preact/signals";
import { ask } from "../engine/engine.ts";
import type { Field, FieldType } from "../engine/types.ts";
import { files, lastResult, result } from "../state/check.ts";
import { allFields, TYPE_OPTIONS, takesPattern } from "../state/fields.ts";
import { editStream, stream } from "../state/stream.ts";
import { Fold } from "../ui/blocks.tsx";
import { count, figure } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { SearchInput, Select, TextInput } from "../ui/inputs.tsx";
import { Guess } from "../ui/marks.tsx";
import { patternCorrection } from "./patterns.ts";

/** How many columns are listed at once. A file may have a thousand; the search box finds the rest. */
const LISTED = 50;

/** A field that the user has changed is no longer a guess. */
function editField(field: Field, settings: Partial<Field>): void {
  const column = { ...field, guessed: false, ...settings };
  editStream({ column }, takesPattern(column.type) ? patternCorrection(column) : undefined);
}

/** A column that becomes a date gets the pattern that fits its values, which is a guess until it is confirmed. */
async function retype(field: Field, type: FieldType): Promise<void> {
  if (!takesPattern(type) || field.format || !result.value) return editField(field, { type });
  const asked = files.value;
  const format = await ask((engine) => engine.guessPattern(field.name)).catch(() => undefined);
  if (files.value === asked) editField(field, { type, format, guessed: format !== undefined });
}

/** Marks the field that is the primary key. */
export function KeyMark({ field }: { field: Field }) {
  if (field.name !== stream.value.primaryKey) return null;
  return (
    <span class="key-mark" role="img" aria-label="The key" title="The primary key">
      <Icon name="key" />
    </span>
  );
}

function ColumnField({ field }: { field: Field }) {
  const { name, type = "text", format = "", required = false, guessed } = field;
  const isTypedDate = lastResult.value?.overview.columns.some((column) => column.isTypedDate && column.name === name);
  return (
    <li class="field">
      <span class="field-name">
        <span class="clip" title={name}>
          {name}
        </span>
        <KeyMark field={field} />
        {guessed && <Guess of={`the type of ${name}`} onConfirm={() => editField(field, {})} />}
      </span>
      <Select label={`Type of ${name}`} value={type} options={TYPE_OPTIONS} onChange={(to) => retype(field, to)} />
      <input
        type="checkbox"
        aria-label={`${name} is required`}
        checked={required}
        onChange={(event) => editField(field, { required: event.currentTarget.checked, guessed: guessed ?? false })}
      />
      {takesPattern(type) && !isTypedDate && (
        <TextInput
          mono
          label={`Pattern of ${name}`}
          placeholder="ISO 8601"
          value={format}
          onChange={(to) => editField(field, { format: to || undefined })}
        />
      )}
    </li>
  );
}

/** The columns, each with its type, its pattern and whether it is required. */
export function Fields() {
  const search = useSignal("");
  const columns = allFields.value.filter((field) => field.formula === undefined);
  const searchable = columns.length > LISTED;
  const wanted = searchable ? search.value.toLowerCase() : "";
  const found = columns.filter(({ name }) => name.toLowerCase().includes(wanted));
  if (columns.length === 0) return null;
  return (
    <div class="stream-section">
      <Fold title="Fields" gist={count(columns.length, "column")} open>
        {searchable && <SearchInput label="Find a field" text={search} />}
        <ul class="fields">
          <li class="field hint" aria-hidden="true">
            <span>Header</span>
            <span>Type</span>
            <span title="Required">Req.</span>
          </li>
          {found.slice(0, LISTED).map((field) => (
            <ColumnField key={field.name} field={field} />
          ))}
        </ul>
        {found.length > LISTED && <p class="hint">Search to reach the other {figure(found.length - LISTED)}.</p>}
      </Fold>
    </div>
  );
}
