import { askExtras } from "../engine/extras.ts";
import type { Cause, Effect, EffectExample, EffectKind, How, Notice, Remedy } from "../engine/types.ts";
import { open } from "../intake/open.ts";
import { advise } from "../state/advice.ts";
import { contents, result } from "../state/check.ts";
import { snapshot } from "../state/shown.ts";
import { streamAsRead } from "../state/snapshot.ts";
import { setStream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { EncodingSelect } from "../stream/Reading.tsx";
import { KeySelect, KeyTools } from "../stream/Settings.tsx";
import { Button } from "../ui/Button.tsx";
import { Progress, Snippet, TaskError } from "../ui/blocks.tsx";
import { pickFiles } from "../ui/files.ts";
import { figure } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Dot, Tag, type Tone, Value } from "../ui/marks.tsx";
import "./remedies.css";

/** A formula of more characters than this is folded away, so that the fixes can be compared. */
const LONGEST_SHOWN = 120;

const PLACES: Record<How, string> = {
  setting: "A setting in Data 360",
  formula: "A formula in Data 360",
  rewrite: "Changes the download",
  reading: "How Rowcall reads it",
  rule: "Your own rule",
};

const TONES: Record<EffectKind, Tone> = {
  repaired: "info",
  "left-out": "plain",
  changed: "bad",
  retyped: "warn",
  broken: "bad",
  warned: "warn",
  blocker: "bad",
  notice: "warn",
};

function Example({ example, named }: { example: EffectExample; named: boolean }) {
  if (example.kind === "row") {
    return (
      <li class="whole-row">
        <span class="hint">{example.place}</span>
        <span class="clip" title={example.text}>
          {example.text}
        </span>
      </li>
    );
  }
  return (
    <li>
      <span class="hint">{named ? `${example.place}, ${example.field}` : example.place}</span>
      <code class="clip">
        <Value text={example.before} />
      </code>
      <Icon name="arrow" />
      <code class="clip">
        <Value text={example.after || null} />
      </code>
    </li>
  );
}

/** One count, with its first few values or rows. A value names its field unless that is the cause's own. */
function EffectItem({ effect: { kind, message, examples }, field }: { effect: Effect; field?: string }) {
  return (
    <li class="effect" data-effect={kind}>
      <Dot tone={TONES[kind]} />
      <p>{message}</p>
      {examples.length > 0 && (
        <ul class="previews" aria-label={kind === "repaired" ? "Before and after" : message}>
          {examples.map((example, index) => (
            <Example key={index} example={example} named={example.kind === "value" && example.field !== field} />
          ))}
        </ul>
      )}
    </li>
  );
}

function RemedyCard({ remedy, field, disabled }: { remedy: Remedy; field?: string; disabled: boolean }) {
  const { title, how, paste, repairs, effects, headline, stream } = remedy;
  const [repaired, of] = repairs;
  return (
    <li class="remedy stack" data-how={how}>
      <div class="remedy-head">
        <div class="stack tight">
          <h3>{title}</h3>
          <p class="cluster">
            <Tag>{PLACES[how]}</Tag>
            {of > 0 && (
              <Tag tone="info">
                Repairs {figure(repaired)} of {figure(of)}
              </Tag>
            )}
          </p>
        </div>
        <Button icon="wand" label={`Apply: ${title}`} disabled={disabled} onClick={() => setStream(stream)}>
          Apply
        </Button>
      </div>
      {effects.length > 0 && (
        <ul class="effects" aria-label="What it does to the whole file">
          {effects.map((effect) => (
            <EffectItem key={effect.message} effect={effect} field={field} />
          ))}
        </ul>
      )}
      {how === "rule" && effects.length === 0 && <p class="hint">No row of this file breaks it.</p>}
      {headline && how !== "rule" && <p class="hint">With this fix: {headline}</p>}
      {paste && paste.length <= LONGEST_SHOWN && <Snippet text={paste} />}
      {paste && paste.length > LONGEST_SHOWN && (
        <details>
          <summary>The formula to paste into Data 360</summary>
          <Snippet text={paste} />
        </details>
      )}
    </li>
  );
}

/** What only the user can answer, for the rules that need an answer. */
function Question({ rule }: Pick<Notice, "rule">) {
  switch (rule) {
    case "no-key":
      return [<KeySelect key="key" label="The field that identifies a row" />, <KeyTools key="tools" />];
    case "doubtful-key":
    case "null-key":
    case "duplicate-key":
      return <KeyTools />;
    case "not-utf8":
      return <EncodingSelect label="Read the file in another encoding" />;
    case "problem-file":
      return (
        <Button icon="plus" onClick={() => pickFiles((picked) => open(picked, { add: true }))}>
          Add the ready file
        </Button>
      );
    default:
      return null;
  }
}

/** The ways to put a cause or notice right, each tried on the whole file before it is offered. */
export function Remedies({ item: { rule, field } }: { item: Cause | Notice }) {
  const checked = result.value;
  const task = useTask(!!checked && ((job) => advise((adviser) => adviser.remedies(rule, field, job), job)), [
    checked,
    rule,
    field,
  ]);
  const remedies = task.latest ?? [];
  return (
    <>
      {remedies.length > 0 && (
        <ul class="remedies">
          {remedies.map((remedy) => (
            <RemedyCard key={remedy.title} remedy={remedy} field={field ?? undefined} disabled={!task.value} />
          ))}
        </ul>
      )}
      {task.running && <Progress label="Trying fixes on every row…" done={task.progress} />}
      <TaskError error={task.error} />
      <div class="cluster answer">
        <Question rule={rule} />
      </div>
    </>
  );
}

/** The obvious rules that the stream lacks, each with the rows that break it. */
export function RuleSuggestions() {
  const checked = result.value;
  const task = useTask(!!checked && ((job) => advise((adviser) => adviser.suggestRules(job), job)), [checked]);
  const rules = task.latest ?? [];
  return (
    <>
      {rules.length > 0 && (
        <ul class="remedies" aria-label="Suggested rules">
          {rules.map((rule) => (
            <RemedyCard key={rule.title} remedy={rule} disabled={!task.value} />
          ))}
        </ul>
      )}
      <TaskError error={task.error} />
    </>
  );
}

/** For files that cannot be checked since they lack the key: the column that has probably taken its place. */
export function RenamedKey() {
  const now = snapshot.value;
  const texts = contents.value.flatMap(({ texts }) => texts);
  const { value: remedy } = useTask(
    texts.length > 0 && (({ signal }) => askExtras((extras) => extras.renamedKey(texts, streamAsRead(now)), signal)),
    [now, contents.value],
  );
  return remedy ? (
    <Button kind="primary" icon="wand" onClick={() => setStream(remedy.stream)}>
      {remedy.title}
    </Button>
  ) : null;
}
