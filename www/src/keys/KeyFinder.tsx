import { ask } from "../engine/engine.ts";
import type { KeyCandidate } from "../engine/types.ts";
import { advise } from "../state/advice.ts";
import { result } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { setStream, showRefusedEdit } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Progress, Snippet, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { count } from "../ui/format.ts";
import { Tag } from "../ui/marks.tsx";

function Candidate({ candidate, best }: { candidate: KeyCandidate; best: boolean }) {
  const { columns, formula, nulls, duplicates, collisions, caution, rewrites } = candidate;
  const name = columns.join(" + ");
  const isKey = nulls + duplicates === 0;
  const fixes = useTask(rewrites.length > 0 && (() => ask((engine) => engine.wording({ version: 1, rewrites }))), [
    rewrites,
  ]);

  async function use() {
    const keyed = await advise((adviser) => adviser.keyedBy(columns, formula));
    if (setStream({ ...keyed, rewrites: [...(keyed.rewrites ?? []), ...rewrites] })) closeDialog();
  }

  return (
    <li class="remedy stack">
      <div class="remedy-head">
        <div class="stack tight">
          <h3>{name}</h3>
          <p class="cluster">
            {isKey && <Tag tone={caution ? "plain" : "good"}>Unique and never blank</Tag>}
            {duplicates > 0 && <Tag tone="bad">{count(duplicates, "duplicate")}</Tag>}
            {nulls > 0 && <Tag tone="warn">{count(nulls, "row")} with a blank</Tag>}
          </p>
        </div>
        <Button
          kind={best && isKey ? "primary" : undefined}
          icon="key"
          label={`Use as key: ${name}`}
          onClick={() => use().catch(showRefusedEdit)}
        >
          Use as key
        </Button>
      </div>
      {fixes.value && <p class="soft">It needs a fix to the download too: {fixes.value.rewrites.join("; ")}.</p>}
      {caution && <p class="soft">{caution}</p>}
      {collisions.length > 0 && <p class="hint">Collisions: {collisions.join("; ")}</p>}
      {columns.length > 1 && <Snippet text={formula} />}
    </li>
  );
}

function useKeySearch() {
  const checked = result.value;
  return useTask(!!checked && ((job) => advise((adviser) => adviser.findKeys(job), job)), [checked]);
}

/** The finder's best candidate, for a file in which no column was guessed to be the key. It searches by itself. */
export function KeyProposal() {
  const task = useKeySearch();
  const [best] = task.value?.candidates ?? [];
  return (
    <section class="stack" aria-label="The proposed key">
      {task.running && <Progress label="Looking for a key on every row…" done={task.progress} />}
      <TaskError error={task.error} />
      {task.value && <p>{task.value.message}</p>}
      {best && (
        <ul class="remedies">
          <Candidate candidate={best} best />
        </ul>
      )}
    </section>
  );
}

function KeyFinder() {
  const task = useKeySearch();
  const report = task.value;
  return (
    <Dialog title="Find a key" onClose={closeDialog}>
      {task.running && <Progress label="Trying columns on every row…" done={task.progress} onCancel={closeDialog} />}
      <TaskError error={task.error} />
      <p role="status">{report?.message}</p>
      {report && report.candidates.length > 0 && (
        <ul class="remedies">
          {report.candidates.map((candidate, index) => (
            <Candidate key={candidate.formula} candidate={candidate} best={index === 0} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}

/** Opens the key finder, which searches for as long as it is open. */
export function showKeyFinder(): void {
  showDialog(<KeyFinder />);
}
