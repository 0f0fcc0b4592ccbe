import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { hideToast } from "../ui/Toast.tsx";

/** The dialog that is open, if any. A feature adds its own by passing it to `showDialog`. */
export const dialog = signal<VNode | undefined>(undefined);

export function showDialog(content: VNode): void {
  hideToast();
  dialog.value = content;
}

export function closeDialog(): void {
  dialog.value = undefined;
}
