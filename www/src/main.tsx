import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";

import { render } from "preact";
import { keepOffline } from "./offline/offline.ts";
import { startProjects } from "./project/entries.tsx";
import { watchSharing } from "./sharing/state.ts";
import { App } from "./shell/App.tsx";
import { keepSession } from "./shell/session.ts";
import { listenForShortcuts } from "./shell/shortcuts.ts";
import { checkOnChange } from "./state/check.ts";
import { loadReference } from "./state/reference.ts";
import { guardEdits } from "./state/unsaved.tsx";

const restored = keepSession();
checkOnChange();
listenForShortcuts();
guardEdits();
// This also starts the worker, so that it is ready before the first drop.
loadReference();
watchSharing({ followBuiltIn: !restored });
startProjects();
keepOffline();
render(<App />, document.getElementById("app") ?? document.body);
