/** How outcomes and severities look. The engine decides which one a row gets. */

import type { Outcome, Row, Severity } from "../engine/types.ts";
import type { Tone } from "../ui/marks.tsx";

/** Rows that load are grey: green is kept for a file in which nothing needs a look. */
export const OUTCOMES: Record<Outcome, { name: string; tone: Tone; meaning: string }> = {
  loads: { name: "Loads", tone: "plain", meaning: "In the lake object, whole" },
  partial: { name: "Partial", tone: "warn", meaning: "In the lake object with a field null, and a problem record" },
  rejected: { name: "Rejected", tone: "bad", meaning: "Only a problem record" },
  dropped: { name: "Dropped", tone: "lost", meaning: "Neither loaded nor logged" },
  removed: { name: "Left out", tone: "plain", meaning: "Left out of the download by a fix" },
};

export const SEVERITY_TONES: Record<Severity, Tone> = { blocker: "bad", problem: "bad", warning: "info" };

/** The colour of a finding: a problem has the colour of its row's outcome. */
export function toneOf(row: Row, severity: Severity): Tone {
  return severity === "problem" && row.outcome !== "loads" ? OUTCOMES[row.outcome].tone : SEVERITY_TONES[severity];
}
