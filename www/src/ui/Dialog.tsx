import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Toast } from "./Toast.tsx";
import "./dialog.css";

interface Props {
  title: string;
  onClose: () => void;
  /** What the Escape key does, where that is not to close. */
  onEscape?: () => void;
  children: ComponentChildren;
  footer?: ComponentChildren;
  wide?: boolean;
}

/** A modal dialog, open for as long as it is rendered. The browser traps the focus and handles Escape. */
export function Dialog({ title, onClose, onEscape, children, footer, wide }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed is what returns the focus to the button that opened it.
    return () => element?.close();
  }, []);

  // Handled at the key, since a browser lets a page prevent `cancel` only once in a row.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.defaultPrevented || !onEscape) return;
    event.preventDefault();
    onEscape();
  }

  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onCancel={onClose}
      onKeyDown={onKeyDown}
    >
      <div class="dialog-head cluster">
        <h2 id={titleId}>{title}</h2>
        <span class="push" />
        <Button kind="quiet" icon="close" label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body stack">{children}</div>
      {footer && <div class="dialog-foot cluster">{footer}</div>}
      <Toast />
    </dialog>
  );
}
