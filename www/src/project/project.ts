/** The late part of projects: all that `entries.tsx` calls. */

import "./project.css";

export { Bar } from "./Bar.tsx";
export { openLink } from "./keeping/link.ts";
export { restoreSession } from "./keeping/session.ts";
export { Overview } from "./overview/Overview.tsx";
export { StreamNotes } from "./StreamNotes.tsx";
export { takeFiles } from "./state/drop.ts";
export { isOpen } from "./state/history.ts";
export { showsOverview } from "./state/view.ts";
