import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Cause, Notice } from "../engine/types.ts";
import { KeyProposal } from "../keys/KeyFinder.tsx";
import { filter, showRows, standsForRows } from "../rows/filter.ts";
import type { Result } from "../state/check.ts";
import { reference } from "../state/reference.ts";
import { WarningSetting } from "../stream/OwnRules.tsx";
import { Button } from "../ui/Button.tsx";
import { figure } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { EVIDENCE, EvidenceLabel, Tag, type Tone } from "../ui/marks.tsx";
import { Remedies } from "./Remedies.tsx";

/** How many are listed before the rest are asked for. */
const SHORT_LIST = 8;

/** The rules that doubt one of Rowcall's guesses. Their notices start open, so that the other reading is one click away. */
const QUESTIONS = ["no-key", "doubtful-key", "other-delimiter", "mixed-column", "ambiguous-number", "ambiguous-dates"];
/** Each open notice tries its remedies on every row, so only the first few are opened. */
const OPEN_QUESTIONS = 3;

/** Whether there is no key, or the guessed one is shared by many rows, as an order's id is by its lines. */
function needsAnotherKey(item: Cause | Notice): boolean {
  return item.rule === "no-key" || (item.rule === "doubtful-key" && "args" in item && item.args.weakness === "shared");
}

interface ItemProps {
  item: Cause | Notice;
  startOpen?: boolean;
  children: ComponentChildren;
}

/** One line of the list, which opens on the rule behind it and the ways to fix it. */
function Item({ item, startOpen = false, children }: ItemProps) {
  const open = useSignal(startOpen);
  const rule = reference.value?.rules.find(({ id }) => id === item.rule);
  const code = "code" in item ? item.code : undefined;
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <li class="cause" data-rule={item.rule}>
      <div class="cause-line">
        {children}
        <span class="cause-marks">
          {code ? (
            <code class="code">{code}</code>
          ) : (
            item.severity === "warning" && (
              <Tag tone={item.fails ? "bad" : "info"}>{item.fails ? "Fails the check" : "Warning"}</Tag>
            )
          )}
          {item.severity === "blocker" && <Tag tone="bad">Blocker</Tag>}
          {!item.isOwnRule && <EvidenceLabel evidence={item.evidence} />}
          <Button kind="quiet" icon="chevron" expanded={open.value} onClick={toggle}>
            Fix<span class="visually-hidden">: {[item.field, rule?.title].filter(Boolean).join(", ")}</span>
          </Button>
        </span>
      </div>
      {open.value && (
        <div class="cause-help stack">
          <p class="soft">
            {rule?.what} <span class="cause-fix">{item.fix}</span>
          </p>
          {needsAnotherKey(item) && <KeyProposal />}
          <Remedies item={item} />
          {item.severity === "warning" && <WarningSetting rule={item.rule} name="This kind of warning" />}
          {!item.isOwnRule && <p class="hint">{EVIDENCE[item.evidence]}</p>}
        </div>
      )}
    </li>
  );
}

function NoticeItem({ notice, startOpen, inBatch }: { notice: Notice; startOpen: boolean; inBatch: boolean }) {
  const { file, message } = notice;
  const blocks = notice.severity === "blocker";
  const tone = blocks ? "bad" : "info";
  const text = (
    <>
      <Icon name={blocks ? "stop" : "info"} />
      <span>
        {inBatch && file && !message.includes(file) && <strong>{file}: </strong>}
        {message}
      </span>
    </>
  );
  return (
    <Item item={notice} startOpen={startOpen}>
      {standsForRows(notice) ? (
        <RowsButton item={notice} tone={tone}>
          {text}
        </RowsButton>
      ) : (
        <p class="cause-text" data-tone={tone}>
          {text}
        </p>
      )}
    </Item>
  );
}

/** The text of a cause, or of a notice that stands for rows. Pressing it lists them. */
function RowsButton({ item: { rule, field }, tone, children }: Omit<ItemProps, "startOpen"> & { tone: Tone }) {
  const chosen = filter.value.rule === rule && filter.value.field === field;
  return (
    <button
      type="button"
      class="cause-text"
      title="Show these rows"
      data-tone={tone}
      aria-pressed={chosen}
      onClick={() => showRows(chosen ? undefined : { rule, field })}
    >
      {children}
    </button>
  );
}

function CauseItem({ cause }: { cause: Cause }) {
  const { field, severity, message } = cause;
  const warns = severity === "warning";
  return (
    <Item item={cause}>
      <RowsButton item={cause} tone={warns ? "info" : "warn"}>
        <Icon name={warns ? "info" : "alert"} />
        <span>
          {field && <strong>{field}: </strong>}
          {message}
        </span>
      </RowsButton>
    </Item>
  );
}

/** What is wrong by Data 360's rules, and apart from that by the stream's own. */
export function Causes({ result }: { result: Result }) {
  return (
    <>
      <CauseList result={result} own={false} />
      <CauseList result={result} own />
    </>
  );
}

/** The most severe first: blockers, then problems by size, then warnings. */
function CauseList({ result, own }: { result: Result; own: boolean }) {
  const showAll = useSignal(false);
  const { files } = result.overview;
  const notices = result.overview.notices.filter(({ isOwnRule }) => isOwnRule === own);
  const causes = result.overview.causes.filter(({ isOwnRule }) => isOwnRule === own);
  const questions = notices.filter(({ rule }) => QUESTIONS.includes(rule)).slice(0, OPEN_QUESTIONS);
  const noticesOf = (severity: Notice["severity"]) =>
    notices
      .filter((notice) => notice.severity === severity)
      .map((notice) => (
        <NoticeItem
          key={`${notice.file} ${notice.message}`}
          notice={notice}
          startOpen={questions.includes(notice)}
          inBatch={files.length > 1}
        />
      ));
  const items = [
    ...noticesOf("blocker"),
    ...causes.map((cause) => (
      <CauseItem key={`${cause.rule} ${cause.severity} ${cause.field} ${own && cause.message}`} cause={cause} />
    )),
    ...noticesOf("warning"),
  ];
  if (items.length === 0) return null;

  const folded = !showAll.value && items.length > SHORT_LIST + 1;
  const unfold = () => {
    showAll.value = true;
  };
  return (
    <section class={own ? "causes own-rules card" : "causes card"} aria-label={own ? "Your rules" : "Causes"}>
      {own ? <h2>Your rules, which Data 360 does not apply</h2> : <h2 class="visually-hidden">Causes</h2>}
      <ul>{folded ? items.slice(0, SHORT_LIST) : items}</ul>
      {folded && (
        <button type="button" class="link causes-more" onClick={unfold}>
          Show {figure(items.length - SHORT_LIST)} more
        </button>
      )}
    </section>
  );
}
