/** Date patterns that are written in a spreadsheet's letters, such as `dd/mm/yyyy`, and what was meant by them. */

import { localEngine } from "../engine/local.ts";
import type { Field } from "../engine/types.ts";
import { editStream } from "../state/stream.ts";
import type { Action } from "../ui/Toast.tsx";

/** The action that corrects the field's pattern, if the engine knows what was meant. */
export function patternCorrection(field: Field): Action | undefined {
  const format = field.format && localEngine.value?.suggestPattern(field.format);
  if (!format) return undefined;
  const corrected = { ...field, format, guessed: false };
  const edit = field.formula ? { formula: { previous: field.name, field: corrected } } : { column: corrected };
  return { label: `Use ${format}`, run: () => editStream(edit) };
}
