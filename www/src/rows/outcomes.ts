/** How outcomes and severities look. The engine decides which one a row gets. */

import type { Outcome, Row, Severity, Status } from "../engine/types.ts";
import type { IconName } from "../ui/Icon.tsx";
import type { Tone } from "../ui/marks.tsx";

/** Rows that load are grey: green is kept for a file in which nothing needs a look. */
export const OUTCOMES: Record<Outcome, { name: string; tone: Tone; meaning: string }> = {
  loads: { name: "Loads", tone: "plain", meaning: "In the lake object, whole" },
  partial: { name: "Partial", tone: "warn", meaning: "Loads with a field null, and has an error code" },
  rejected: { name: "Rejected", tone: "bad", meaning: "Does not load, and has an error code" },
  dropped: { name: "Dropped", tone: "lost", meaning: "Neither loaded nor logged" },
  removed: { name: "Left out", tone: "plain", meaning: "Left out of the download by a fix" },
};

export const SEVERITY_TONES: Record<Severity, Tone> = { blocker: "bad", problem: "bad", warning: "info" };

/** The colour of a finding: a problem has the colour of its row's outcome. */
export function toneOf(row: Row, severity: Severity): Tone {
  return severity === "problem" && row.outcome !== "loads" ? OUTCOMES[row.outcome].tone : SEVERITY_TONES[severity];
}

export const STATUSES: Record<Status, { words: string; tone: Tone; icon: IconName }> = {
  clean: { words: "Nothing needs a look", tone: "good", icon: "check" },
  warnings: { words: "Every row loads, but take a look", tone: "info", icon: "info" },
  problems: { words: "Some rows would not load whole", tone: "warn", icon: "alert" },
  blocked: { words: "One thing to settle first", tone: "bad", icon: "stop" },
};

/** The outcomes that add up to a file's rows. */
export const COUNTED = ["loads", "partial", "rejected", "dropped"] as const;
