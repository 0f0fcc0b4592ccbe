import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { hasSaved } from "./keeping/projects.ts";
import { showSaved } from "./keeping/SavedDialog.tsx";
import { close, step } from "./state/history.ts";
import { shownStream, showOverview } from "./state/view.ts";

/** The project's place in the top bar: its name, which in a stream's view leads back to the overview. */
export function Bar() {
  if (!step.value) {
    return hasSaved.value ? (
      <span class="sharing-buttons saved-projects">
        <Button kind="quiet" icon="copy" onClick={showSaved}>
          My projects
        </Button>
      </span>
    ) : null;
  }
  const name = step.value.project.name ?? "Project";
  if (shownStream.value === undefined) {
    return (
      <div class="batch">
        <span class="file-chip project-chip">
          <Icon name="copy" />
          <span class="clip" title={name}>
            {name}
          </span>
          <Button kind="quiet" icon="close" label="Close the project" onClick={close} />
        </span>
      </div>
    );
  }
  return (
    <span class="project-back">
      <Button icon="arrow" label={`Back to ${name}`} onClick={showOverview}>
        <span class="clip">{name}</span>
      </Button>
    </span>
  );
}
