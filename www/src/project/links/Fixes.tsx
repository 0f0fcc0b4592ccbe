import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Progress, Snippet, TaskError } from "../../ui/blocks.tsx";
import { Dot, Tag } from "../../ui/marks.tsx";
import { type Checked, checked } from "../state/check.ts";
import { announce, change, withProject } from "../state/history.ts";
import { askProject } from "../state/worker.ts";
import type { LinkFix } from "../types.ts";

const PLACES: Record<LinkFix["kind"], string> = {
  formula: "A formula field in Data 360",
  rewrite: "Changes the download",
};

/** The fixes for a link of the present check, the best first. */
export function useFixes(link: number, wanted = true) {
  const of = checked.value;
  const task = useTask(wanted && !!of && ((job) => askProject((extras) => extras.linkFixes(link, job))), [of, link]);
  return { ...task, apply: (fix: LinkFix) => of && apply(fix, of) };
}

async function apply(fix: LinkFix, madeFor: Checked): Promise<void> {
  const isDone = await change("Checking", async (from) => {
    if (from.project !== madeFor.project) throw new Error("The project has changed since this fix was worked out.");
    return withProject(from, fix.project);
  });
  const fields = fix.formulas.map(({ stream, field }) => `${field} to ${stream}`).join(" and ");
  const next = fields ? `In Data 360, add the formula field ${fields}.` : "Upload the ready file, not your own.";
  if (isDone) announce(`${fix.headline}. ${next}`);
}

/** The ways to make more of a link's rows match, each tried on every row. */
export function Fixes({ link }: { link: number }) {
  const { value: fixes, error, running, progress, apply } = useFixes(link);
  if (running) return <Progress label="Trying fixes on every row…" done={progress} />;
  if (!fixes?.length) return <TaskError error={error} />;
  return (
    <ul class="link-fixes" aria-label="Fixes">
      {fixes.map((fix, index) => (
        <li key={index} class="stack">
          <div class="fix-head">
            <div class="stack tight">
              <h3>{fix.label}</h3>
              <p class="cluster">
                <Tag>{PLACES[fix.kind]}</Tag>
                <Tag tone="info">With this fix: {fix.headline}</Tag>
              </p>
            </div>
            <Button icon="wand" label={`Apply: ${fix.label}`} onClick={() => apply(fix)}>
              Apply
            </Button>
          </div>
          {fix.cautions.map((caution) => (
            <p key={caution}>
              <Dot tone="warn" /> {caution}
            </p>
          ))}
          {fix.formulas.map(({ stream, field, formula }) => (
            <div key={`${stream}.${field}`}>
              <p class="hint">
                The new field {field} of {stream}
              </p>
              <Snippet text={formula} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}
