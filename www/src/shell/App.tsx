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

/** Milliseconds for which the first screen may stay while the first files are checked. */
const FIRST_CHECK_DELAY = 400;

const hasFiles = computed(() => files.value.length > 0);
const isChecking = computed(() => status.value.state === "checking");

/** Whether to show a part that is `wanted`. Most checks take a moment, and drawing it first would only flash and slow them. */
function useShows(wanted: boolean): boolean {
  const [shown, setShown] = useState(false);
  const waits = wanted && isChecking.value;
  useEffect(() => {
    if (!waits) return setShown(wanted);
    const timer = setTimeout(setShown, FIRST_CHECK_DELAY, true);
    return () => clearTimeout(timer);
  }, [waits, wanted]);
  return wanted && (shown || !waits);
}

const takeFiles = (picked: File[]) => openUnlessTaken(picked, takeAsProject);

/** The whole page: a drop zone or the results, and beside them the stream once there is one. */
export function App() {
  // From a project's overview, there is no first screen to keep.
  const isPastStart = hasFiles.value || showsOverview.value;
  const showsFiles = useShows(isPastStart);
  const showsStream = useShows(isPastStart || isKept.value);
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
        {!showsOverview.value && (linked.value?.showSettings ?? showsStream) && (
          <StreamPanel suggestedRules={<RuleSuggestions />} />
        )}
      </div>
      {dialog.value ?? <Toast />}
      <DiscardEditsDialog />
    </>
  );
}
