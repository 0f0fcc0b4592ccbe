/** Containers that recur across the page. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "./Button.tsx";
import { messageOf } from "./format.ts";
import { Icon, type IconName } from "./Icon.tsx";
import type { Tone } from "./marks.tsx";

const CALLOUT_ICONS: Partial<Record<Tone, IconName>> = { good: "check", warn: "alert", bad: "stop" };

/** A message set apart. With `alert`, screen readers speak it as it appears. */
export function Callout({ tone, alert, children }: { tone: Tone; alert?: boolean; children: ComponentChildren }) {
  return (
    <div class="callout" data-tone={tone} role={alert ? "alert" : undefined}>
      <Icon name={CALLOUT_ICONS[tone] ?? "info"} />
      <div class="stack">{children}</div>
    </div>
  );
}

interface FoldProps {
  title: string;
  /** A summary beside the title, which shows while the section is closed. */
  gist?: ComponentChildren;
  open?: boolean;
  children: ComponentChildren;
}

/** A section that folds away. */
export function Fold({ title, gist, open, children }: FoldProps) {
  const isOpen = useSignal(open ?? false);
  return (
    <details
      class="fold"
      open={isOpen.value}
      onToggle={(event) => {
        isOpen.value = event.currentTarget.open;
      }}
    >
      <summary>
        <Icon name="chevron" />
        {title}
        {gist && <span class="hint clip push">{gist}</span>}
      </summary>
      {isOpen.value && <div class="stack">{children}</div>}
    </details>
  );
}

/** A small table that scrolls inside its frame. The children are its rows. */
export function Table({
  label,
  head,
  children,
}: {
  label: string;
  head: ComponentChildren[];
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="table-frame" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((heading, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

interface CopyProps {
  /** The text, as far as it is known. The button says "Copied" for as long as this is what was copied. */
  text: string | undefined;
  /** Makes the text at the click, where the click itself may change it, as by leaving a text box. */
  make?: () => Promise<string>;
  children?: string;
}

/** A button that copies text, and says whether the browser let it. */
export function CopyButton({ text, make, children = "Copy" }: CopyProps) {
  const result = useSignal<{ text: string | undefined; copied: boolean } | undefined>(undefined);
  async function copy() {
    const making = make?.() ?? Promise.resolve(text ?? "");
    try {
      // A browser allows the write only during the click, so it is given a promise of the text.
      const content = making.then((made) => new Blob([made], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
      result.value = { text: await making, copied: true };
    } catch {
      result.value = { text: await making.catch(() => undefined), copied: false };
    }
  }
  const copied = text !== undefined && result.value?.text === text ? result.value.copied : undefined;
  return (
    <Button kind="quiet" icon={copied ? "check" : "copy"} onClick={copy}>
      <span aria-live="polite">{copied === undefined ? children : copied ? "Copied" : "Select it to copy"}</span>
    </Button>
  );
}

/** Text to paste somewhere else. */
export function Snippet({ text, action }: { text: string; action?: string }) {
  return (
    <div class="snippet">
      <pre>{text}</pre>
      <CopyButton text={text}>{action}</CopyButton>
    </div>
  );
}

/** How far a long job is, from 0 to 1, with a way to stop it. */
export function Progress({ label, done, onCancel }: { label: string; done: number; onCancel?: () => void }) {
  return (
    <div class="cluster">
      <span class="soft">{label}</span>
      <div class="progress" role="progressbar" aria-label={label} aria-valuenow={Math.round(done * 100)}>
        <div style={{ scale: `${done} 1` }} />
      </div>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}

/** Why a call to the engine failed, if it did. */
export function TaskError({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <Callout tone="bad" alert>
      <p>{messageOf(error)}</p>
    </Callout>
  );
}
