/** Labels, tags and dots that recur across the page. */

import type { ComponentChildren } from "preact";
import type { Evidence } from "../../../pkg/engine/engine.js";

/** A colour with a meaning. It is always accompanied by text that says the same. */
export type Tone = "good" | "warn" | "bad" | "lost" | "info" | "plain";

/** What each evidence label means. */
export const EVIDENCE: Record<Evidence, string> = {
  documented: "Salesforce documents what Data 360 does here.",
  reported: "Users have reported what Data 360 does here, or have quoted Salesforce on it.",
  assumed:
    "What was found is in the file. Salesforce has not said what Data 360 does with it, so Rowcall assumes that.",
};

const EVIDENCE_LABELS: Record<Evidence, string> = {
  documented: "documented",
  reported: "reported by users",
  assumed: "outcome assumed",
};

/** How sure a rule is. It is shown wherever the rule is. */
export function EvidenceLabel({ evidence }: { evidence: Evidence }) {
  return (
    <span class="evidence" data-evidence={evidence} title={EVIDENCE[evidence]}>
      {EVIDENCE_LABELS[evidence]}
    </span>
  );
}

/** A short label on a tint. */
export function Tag({ tone = "plain", title, children }: { tone?: Tone; title?: string; children: ComponentChildren }) {
  return (
    <span class="tag" data-tone={tone} title={title}>
      {children}
    </span>
  );
}

/** Marks a setting that Rowcall chose and the user has not. A click confirms it. */
export function Guess({ of, onConfirm }: { of: string; onConfirm: () => void }) {
  return (
    <button
      type="button"
      class="guess"
      aria-label={`Confirm the guess at ${of}`}
      title="Rowcall guessed this from the file. Change it to match your data stream, or click to confirm it."
      onClick={onConfirm}
    >
      guess
    </button>
  );
}

/** A coloured dot. */
export function Dot({ tone }: { tone: Tone }) {
  return <span class="dot" data-tone={tone} />;
}

/** A value from the user's file or formula, with its spaces kept. An empty value or a null is shown as that word. */
export function Value({ text }: { text: string | null | undefined }) {
  if (text) return <span class="value">{text}</span>;
  return <span class="null">{text === "" ? "empty" : "null"}</span>;
}
