/** The places in the page where the late parts appear. */

import { Start } from "../start/Start.tsx";
import { files, status } from "../state/check.ts";
import { isKept } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { following, linked, sharing } from "./state.ts";

/** The top bar's buttons. The first screen has none, until a stream has been saved. */
export function SharingButtons() {
  const hasStream = files.value.length > 0 || isKept.value;
  if (!hasStream && !sharing.loaded.value?.hasSaved.value) return null;
  return (
    <span class="sharing-buttons">
      <Button kind="quiet" icon="bookmark" onClick={() => sharing.use(({ showSaved }) => showSaved())}>
        My streams
      </Button>
      {hasStream && (
        <Button kind="quiet" icon="link" onClick={() => sharing.use(({ showShare }) => showShare())}>
          Share
        </Button>
      )}
    </span>
  );
}

/** Above the results: the link that they were checked with, and what the saved streams have to say. */
export function SharingNotes() {
  const late = sharing.loaded.value;
  if (!late || files.value.length === 0 || status.value.state === "mismatch") return null;
  return (
    <>
      <late.LinkNote />
      <late.SavedNotes />
    </>
  );
}

/** The saved streams that fit the open files, for a page that has no result to show them above. */
export function SavedOffers() {
  const late = sharing.loaded.value;
  return late ? <late.FittingStreams /> : null;
}

/** The first screen, or the one for a link. */
export function FirstScreen() {
  const late = sharing.loaded.value;
  if (following.value) return <h1 class="visually-hidden">Opening the link</h1>;
  return late && linked.value ? <late.LinkStart link={linked.value.link} /> : <Start />;
}
