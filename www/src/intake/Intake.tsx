import { useSignal } from "@preact/signals";
import { useCallback, useEffect } from "preact/hooks";
import { dialog } from "../state/dialog.ts";
import { refusal, report } from "../ui/refusal.ts";
import { droppedFiles, visibleFiles } from "./folders.ts";
import { isCurl, pastedJson } from "./json.ts";
import { openPasted } from "./open.ts";

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
}

/** The ways to give the page files, which work anywhere on it: drop, paste, and the file and folder pickers. */
export function Intake({ onFiles }: { onFiles: (files: File[]) => void }) {
  const dragging = useSignal(false);

  const takeFolder = useCallback(
    (files: File[]) => {
      if (files.length > 0) onFiles(files);
      else refusal.value = "The folder holds no files.";
    },
    [onFiles],
  );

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
      if (event.dataTransfer) droppedFiles(event.dataTransfer).then(takeFolder, report);
    });
    on("paste", ({ target, clipboardData, defaultPrevented }) => {
      if (!clipboardData || defaultPrevented || dialog.value || isTextBox(target)) return;
      // Excel puts a picture of the cells on the clipboard too, so text comes first. One line cannot be rows.
      const text = clipboardData.getData("text/plain");
      const json = pastedJson(text);
      if (json) openPasted("pasted.json", json);
      else if (isCurl(text)) refusal.value = "The body of this curl command could not be read. Paste the JSON alone.";
      else if (/[\r\n]/.test(text.trim())) openPasted("pasted.tsv", text);
      else onFiles([...clipboardData.files]);
    });
    return () => listeners.abort();
  }, [dragging, onFiles, takeFolder]);

  return (
    <>
      <input
        id="file"
        data-testid="file"
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          onFiles([...(input.files ?? [])]);
          // Otherwise the browser reports no change when the same file is picked again after a correction.
          input.value = "";
        }}
      />
      <input
        id="folder"
        data-testid="folder"
        type="file"
        hidden
        ref={(input) => input?.setAttribute("webkitdirectory", "")}
        onChange={({ currentTarget: input }) => {
          takeFolder(visibleFiles([...(input.files ?? [])]));
          input.value = "";
        }}
      />
      {dragging.value && <div class="drop-veil">Drop to check</div>}
    </>
  );
}
