import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout } from "../../ui/blocks.tsx";
import { report } from "../../ui/refusal.ts";
import { checked } from "../state/check.ts";
import { step } from "../state/history.ts";
import { askProject } from "../state/worker.ts";
import { type Saved, saved } from "./projects.ts";
import { openSaved } from "./SavedDialog.tsx";

/** Whether the worker's files serve more than half of a saved project's streams. */
function fits({ json }: Saved): Promise<boolean> {
  return askProject(async (extras) => {
    const { streams } = await extras.assignFiles(await extras.readProject(json, []));
    return 2 * streams.filter(({ files }) => files.length > 0).length > streams.length;
  }).catch(() => false);
}

/** Under the verdict of a project that was guessed from a drop: the saved projects that the same files would fit. */
export function SavedOffer() {
  const all = saved.value;
  const { origin, files } = step.value ?? {};
  const isGuess = origin?.kind === "guess";
  async function find() {
    const fitting = await Promise.all(all.map(fits));
    return all.filter((_, index) => fitting[index]);
  }
  const { latest = [] } = useTask(isGuess && !!checked.value && all.length > 0 && find, [all, files]);
  if (!isGuess || latest.length === 0) return null;
  return (
    <Callout tone="info">
      <div class="offer cluster">
        <p>These settings are Rowcall's guesses. The files also fit a project that you saved.</p>
        {latest.map((project) => (
          <Button key={project.id} onClick={() => openSaved(project).catch(report)}>
            Check with {project.name}
          </Button>
        ))}
      </div>
    </Callout>
  );
}
