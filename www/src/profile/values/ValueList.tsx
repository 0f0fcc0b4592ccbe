import type { Signal } from "@preact/signals";
import type { ValueCount } from "../../engine/types.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { Choice } from "../../ui/inputs.tsx";
import { Tag, Value } from "../../ui/marks.tsx";
import { type ShowCells, shorten, showValues } from "./show.ts";

interface Props {
  groups: ValueCount[][];
  /** The ticked values. They stay ticked through a search, so that unlike values can be merged. */
  ticked: Signal<ValueCount[]>;
  show: ShowCells;
}

export function rowsOf(values: ValueCount[]): number {
  return values.reduce((rows, value) => rows + value.count, 0);
}

/** A column's values with a box to tick for each. Spellings of one value stand together. */
export function ValueList({ groups, ticked, show }: Props) {
  const tickedValues = new Set(ticked.value.map(({ value }) => value));

  function tick(values: ValueCount[], on: boolean) {
    const changed = new Set(values.map(({ value }) => value));
    ticked.value = [...ticked.value.filter(({ value }) => !changed.has(value)), ...(on ? values : [])];
  }

  function line(entry: ValueCount) {
    const [text, rows] = [shorten(entry.value), count(entry.count, "row")];
    return (
      <div key={entry.value} class="value-line">
        <Choice checked={tickedValues.has(entry.value)} onChange={(on) => tick([entry], on)}>
          <Value text={text} />
        </Choice>
        {entry.value !== entry.value.trim() && <Tag>spaces around</Tag>}
        <Button kind="quiet" label={`Show ${rows} with ${text}`} onClick={() => showValues(show, [entry.value])}>
          {rows}
        </Button>
      </div>
    );
  }

  return (
    <ul class="value-list" aria-label="Values">
      {groups.map((group) => (
        <li key={group[0]?.value} data-several={group.length > 1 || undefined}>
          {group.length > 1 && (
            <Choice checked={group.every(({ value }) => tickedValues.has(value))} onChange={(on) => tick(group, on)}>
              {count(group.length, "spelling")} of “{shorten(group[0]?.value ?? "")}”
            </Choice>
          )}
          {group.map(line)}
        </li>
      ))}
    </ul>
  );
}
