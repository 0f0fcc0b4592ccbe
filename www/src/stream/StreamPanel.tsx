import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Exports } from "../definitions/Exports.tsx";
import { ask } from "../engine/engine.ts";
import { SqlSection } from "../sql/SqlSection.tsx";
import { files } from "../state/check.ts";
import { isKept, resetStream, stream, streamToKeep } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { chooseFiles, saveFile } from "../ui/files.ts";
import { messageOf } from "../ui/format.ts";
import { refusal } from "../ui/refusal.ts";
import { Assumptions } from "./Assumptions.tsx";
import { Fields } from "./Fields.tsx";
import { FormulaFields } from "./FormulaFields.tsx";
import { Note, OwnRules } from "./OwnRules.tsx";
import { PanelShortcut } from "./PanelShortcut.tsx";
import { Reading } from "./Reading.tsx";
import { Rewrites } from "./Rewrites.tsx";
import { Settings } from "./Settings.tsx";
import "./stream.css";

async function save(): Promise<void> {
  try {
    const json = await ask((engine) => engine.writeStream(streamToKeep.value));
    saveFile(`${stream.value.name ?? "rowcall"}.stream.json`, new Blob([json], { type: "application/json" }));
  } catch (error) {
    refusal.value = `The stream was not saved. ${messageOf(error)}`;
  }
}

/** Whether to fill the panel. It is slow to draw, so when it comes with a file, the rest of the page is painted first. */
function useFillsLast(): boolean {
  const [isFilled, setFilled] = useState(files.peek().length === 0);
  useEffect(() => setFilled(true), []);
  return isFilled;
}

/** What Data 360's new-stream wizard asks. Any change checks again. */
export function StreamPanel({ suggestedRules }: { suggestedRules: ComponentChildren }) {
  const panel = useRef<HTMLElement>(null);
  const isFilled = useFillsLast();
  return (
    <aside ref={panel} class="stream-panel" aria-labelledby="stream">
      <PanelShortcut panel={panel} />
      <div class="stream-head">
        <h2 id="stream">Data stream</h2>
        <span class="push" />
        {isKept.value && (
          <Button kind="quiet" label="Reset the stream" onClick={resetStream}>
            Reset
          </Button>
        )}
      </div>
      <div class="stream-file">
        <Button kind="quiet" icon="upload" onClick={chooseFiles}>
          Load a stream file
        </Button>
        <Button kind="quiet" icon="download" disabled={!stream.value.primaryKey} onClick={save}>
          Save the stream file
        </Button>
      </div>
      {isFilled && (
        <>
          <Settings />
          <Rewrites />
          <FormulaFields />
          <Fields />
          <OwnRules>{suggestedRules}</OwnRules>
          <Note />
          <Reading />
          <Assumptions />
          <Exports />
          <SqlSection />
        </>
      )}
    </aside>
  );
}
