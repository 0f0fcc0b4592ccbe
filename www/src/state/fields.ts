import { computed } from "@preact/signals";
import type { Field, FieldType } from "../engine/types.ts";
import { optionsOf } from "../ui/inputs.tsx";
import { columns } from "./check.ts";
import { stream } from "./stream.ts";

/** The types as Data 360 names them. */
export const TYPE_NAMES: Record<FieldType, string> = {
  text: "Text",
  number: "Number",
  date: "Date",
  datetime: "DateTime",
  boolean: "Boolean",
  email: "Email",
  phone: "Phone",
  url: "URL",
  percent: "Percent",
  currency: "Currency",
};

export const TYPE_OPTIONS = optionsOf(TYPE_NAMES);

/** Whether a field of this type has a pattern. */
export function takesPattern(type: FieldType | undefined): boolean {
  return type === "date" || type === "datetime";
}

/** Every field there is to choose from: the files' columns in their order, then what only the stream lists. */
export const allFields = computed(() => {
  const byName = new Map<string, Field>(columns.value.map((name) => [name, { name }]));
  for (const field of stream.value.fields ?? []) byName.set(field.name, field);
  return [...byName.values()];
});
