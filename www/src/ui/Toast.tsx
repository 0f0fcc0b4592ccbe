/** A message about the user's last change. It is fixed to the window, since the change may be made anywhere. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Callout } from "./blocks.tsx";
import "./callouts.css";

/** What a button says and does. */
export interface Action {
  label: string;
  run: () => void;
}

interface Message {
  /** `bad` for a change that was refused. */
  tone: "bad" | "info";
  text: string;
  action?: Action;
  outlivesDialog?: boolean;
}

const message = signal<Message | undefined>(undefined);

export function showToast(next: Message): void {
  message.value = next;
}

export function hideToast(): void {
  message.value = undefined;
}

/** The page draws this, unless a dialog is open: that covers the page, and so draws it itself. */
export function Toast() {
  // A message belongs to the dialog or page that it was shown on. One about a change that closed a dialog stays.
  useLayoutEffect(() => () => void (message.peek()?.outlivesDialog || hideToast()), []);
  if (!message.value) return null;
  const { tone, text, action } = message.value;
  return (
    <aside class="toast" aria-label="Your last change">
      <Callout key={text} tone={tone} alert>
        <div class="toast-line">
          <p>{text}</p>
          {action && <Button onClick={action.run}>{action.label}</Button>}
          <Button kind="quiet" icon="close" label="Dismiss the message" onClick={hideToast} />
        </div>
      </Callout>
    </aside>
  );
}
