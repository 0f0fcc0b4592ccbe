import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { dialog } from "../state/dialog.ts";
import { open, openPasted } from "./open.ts";

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
}

/** The three ways in, which work anywhere on the page: drop, paste and the file input. */
export function Intake() {
  const dragging = useSignal(false);

  useEffect(() => {
    const listeners = new AbortController();
    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
      addEventListener(type, listener, { signal: listeners.signal });

    on("dragover", (event) => {
      if (!carriesFiles(event)) return;
      // A drop zone inside the page claims a drag by preventing its default first.
      dragging.value = !event.defaultPrevented;
      event.preventDefault();
    });
    on("dragleave", (event) => {
      if (!event.relatedTarget) dragging.value = false;
    });
    on("drop", (event) => {
      dragging.value = false;
      if (!carriesFiles(event) || event.defaultPrevented) return;
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]);
    });
    on("paste", ({ target, clipboardData }) => {
      if (!clipboardData || dialog.value || isTextBox(target)) return;
      // Excel puts a picture of the cells on the clipboard too, so text comes first. One line cannot be rows.
      const text = clipboardData.getData("text/plain");
      if (/[\r\n]/.test(text.trim())) openPasted(text);
      else open([...clipboardData.files]);
    });
    return () => listeners.abort();
  }, [dragging]);

  return (
    <>
      <input
        id="file"
        data-testid="file"
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          open([...(input.files ?? [])]);
          // Otherwise the browser reports no change when the same file is picked again after a correction.
          input.value = "";
        }}
      />
      {dragging.value && <div class="drop-veil">Drop to check</div>}
    </>
  );
}
