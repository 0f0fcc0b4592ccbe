import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { ImportNotes } from "../definitions/ImportNotes.tsx";
import { Intake } from "../intake/Intake.tsx";
import { openUnlessTaken } from "../intake/open.ts";
import { UpdateOffer } from "../offline/UpdateOffer.tsx";
import { ProjectNotes, ProjectOverview, showsOverview, takeAsProject } from "../project/entries.tsx";
import { RuleSuggestions } from "../results/Remedies.tsx";
import { Results } from "../results/Results.tsx";
import { FirstScreen, SharingNotes } from "../sharing/slots.tsx";
import { linked } from "../sharing/state.ts";
import { Restored } from "../start/Restored.tsx";
import { files, status } from "../state/check.ts";
import { dialog } from "../state/dialog.ts";
import { setup } from "../state/shown.ts";
import { isKept } from "../state/stream.ts";
import { DiscardEditsDialog } from "../state/unsaved.tsx";
import { StreamPanel } from "../stream/StreamPanel.tsx";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { refusal } from "../ui/refusal.ts";
import { Toast } from "../ui/Toast.tsx";
import { Footer } from "./Footer.tsx";
import { TopBar } from "./TopBar.tsx";
import "./shell.css";

function Refusal() {
  if (!refusal.value) return null;
  const dismiss = () => {
    refusal.value = undefined;
  };
  return (
    <Callout tone="bad" alert>
      <div class="refusal">
        <p>{refusal.value}</p>
        <Button kind="quiet" icon="close" label="Dismiss" onClick={dismiss} />
      </div>
    </Callout>
  );
}

/** Milliseconds for which the first screen may stay while the first files' stream is guessed. */
const GUESS_DELAY = 100;

const hasFiles = computed(() => files.value.length > 0);
const isGuessing = computed(() => setup.value.needsGuess && status.value.state === "checking");

/** Whether to show the files. A guess takes a moment, and drawing a blank stream first would only flash and slow it. */
function useShowsFiles(): boolean {
  const [shown, setShown] = useState(false);
  const waits = hasFiles.value && isGuessing.value;
  useEffect(() => {
    if (!waits) return setShown(hasFiles.value);
    const timer = setTimeout(setShown, GUESS_DELAY, true);
    return () => clearTimeout(timer);
  }, [waits, hasFiles.value]);
  return hasFiles.value && (shown || !waits);
}

const takeFiles = (picked: File[]) => openUnlessTaken(picked, takeAsProject);

/** The whole page: a drop zone or the results, and beside them the stream once there is one. */
export function App() {
  const showsFiles = useShowsFiles();
  return (
    <>
      <TopBar />
      <div class="workspace">
        <div class="workspace-main">
          <main class="stack">
            <Intake onFiles={takeFiles} />
            <UpdateOffer />
            <Refusal />
            <ProjectNotes />
            <ImportNotes />
            {!showsOverview.value && <Restored />}
            <SharingNotes />
            {showsOverview.value ? <ProjectOverview /> : showsFiles ? <Results /> : <FirstScreen />}
          </main>
          <Footer />
        </div>
        {!showsOverview.value && (linked.value?.showSettings ?? (showsFiles || isKept.value)) && (
          <StreamPanel suggestedRules={<RuleSuggestions />} />
        )}
      </div>
      {dialog.value ?? <Toast />}
      <DiscardEditsDialog />
    </>
  );
}
