/** Links and saved streams, which load as one late file. */

import "./sharing.css";

export { showSaved } from "../saved/SavedDialog.tsx";
export { FittingStreams, SavedNotes } from "../saved/SavedNotes.tsx";
export { hasSaved } from "../saved/streams.ts";
export { LinkNote, LinkStart } from "./Linked.tsx";
export { openLink } from "./open.ts";
export { showShare } from "./ShareDialog.tsx";
