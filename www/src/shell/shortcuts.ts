import { dialog } from "../state/dialog.ts";
import { redo, undo } from "../state/shown.ts";

/** Whether the browser's own undo has typed text to take back there. A box whose value was applied has none. */
function holdsTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox], [type=radio], [data-applied]), textarea")
  );
}

/** Ctrl+Z undoes the last change. Ctrl+Shift+Z and Ctrl+Y redo it. On a Mac the Command key does the same. */
export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || dialog.value || holdsTyping(event.target)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else redo();
  });
}
