import { check } from "../state/check.ts";
import { earlierLoad, setEarlier } from "../state/earlier.ts";
import { canUndo, undo } from "../state/shown.ts";
import { isKept, resetStream, stream } from "../state/stream.ts";
import { patternCorrection } from "../stream/patterns.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { chooseFiles } from "../ui/files.ts";
import { messageOf } from "../ui/format.ts";
import { RenamedKey } from "./Remedies.tsx";
import { Sources } from "./Sources.tsx";

/** Why nothing could be checked, and what the user can do next. */
export function Failure({ error }: { error: unknown }) {
  const kind = error instanceof Error ? error.name : undefined;
  const aboutFile = kind === "FileError" || kind === "ChangedError";
  const settingsMayHelp = kind === "FileError" || kind === "SetupError";
  const fields = kind === "SetupError" ? (stream.value.fields ?? []) : [];
  const [correction] = fields.flatMap((field) => patternCorrection(field) ?? []);
  return (
    <div class="failure">
      <Callout tone="bad" alert>
        <h1>{kind === "SetupError" ? "The stream needs a change" : "There is no result"}</h1>
        <p class="value">{messageOf(error)}</p>
        <Sources />
        <div class="cluster">
          {correction && (
            <Button kind="primary" onClick={correction.run}>
              {correction.label}
            </Button>
          )}
          {kind === "SetupError" && <RenamedKey />}
          {aboutFile && <Button onClick={chooseFiles}>Choose a file</Button>}
          {!aboutFile && !settingsMayHelp && <Button onClick={check}>Check again</Button>}
          {earlierLoad.value && <Button onClick={() => setEarlier([])}>Check without the earlier load</Button>}
          {settingsMayHelp && canUndo.value && <Button onClick={undo}>Undo the last change</Button>}
          {settingsMayHelp && isKept.value && <Button onClick={resetStream}>Guess the stream from this file</Button>}
          {isKept.value && <span class="hint">Your settings are kept.</span>}
        </div>
      </Callout>
    </div>
  );
}
