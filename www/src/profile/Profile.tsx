import { useSignal } from "@preact/signals";
import type { Column, Profile as ColumnProfile, ValueCount } from "../engine/types.ts";
import { clamp } from "../grid/geometry.ts";
import { advise } from "../state/advice.ts";
import { result as current, type Result } from "../state/check.ts";
import { TYPE_NAMES } from "../state/fields.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Fold, Progress, TaskError } from "../ui/blocks.tsx";
import { count, figure, percent } from "../ui/format.ts";
import { SearchInput } from "../ui/inputs.tsx";
import { Tag, Value } from "../ui/marks.tsx";
import "./profile.css";

/** The most cells profiled at once, at 16 bytes each. A long file has fewer columns to a page. */
const MOST_CELLS = 12_000_000;
const MOST_COLUMNS = 24;
const CHARTED = 5;

function TopValues({ top }: { top: ValueCount[] }) {
  const most = top[0]?.count ?? 1;
  return (
    <ul class="top-values" aria-label="Commonest values">
      {top.slice(0, CHARTED).map(({ value, count }) => (
        <li key={value} style={{ "--share": `${(100 * count) / most}%` }}>
          <span class="clip" title={value}>
            <Value text={value} />
          </span>
          <span class="figure">{figure(count)}</span>
        </li>
      ))}
    </ul>
  );
}

function Spellings({ profile }: { profile: ColumnProfile }) {
  return (
    <Fold title={`${count(profile.speltDifferently, "value")} spelt in several ways`}>
      {profile.spellings.map((spellings, index) => (
        <p key={index} class="spellings">
          {spellings.map(({ value, count }) => (
            <Tag key={value}>
              “<Value text={value} />” × {figure(count)}
            </Tag>
          ))}
        </p>
      ))}
    </Fold>
  );
}

function Card({ column, profile }: { column: Column | undefined; profile: ColumnProfile }) {
  const { name, rows, nulls, distinct, failed, range, top, speltDifferently } = profile;
  const facts = {
    Distinct: figure(distinct),
    Empty: nulls > 0 ? `${figure(nulls)} (${percent(nulls, rows)})` : "0",
    ...(range && { Range: `${range[0]} to ${range[1]}` }),
  };
  return (
    <li class="profile stack">
      <div class="field-name">
        <h3 class="clip" title={name}>
          {name}
        </h3>
        <span class="hint">{TYPE_NAMES[column?.type ?? "text"]}</span>
        <span class="push" />
        {failed > 0 && <Tag tone="warn">{figure(failed)} do not convert</Tag>}
      </div>
      <dl>
        {Object.entries(facts).map(([fact, text]) => (
          <div key={fact}>
            <dt>{fact}</dt>
            <dd class="clip figure" title={text}>
              {text}
            </dd>
          </div>
        ))}
      </dl>
      {top.length > 0 && <TopValues top={top} />}
      {speltDifferently > 0 && <Spellings profile={profile} />}
    </li>
  );
}

/** What each column holds. It is worked out only while it is on show. */
export function Profile({ result }: { result: Result }) {
  const search = useSignal("");
  const wantedPage = useSignal(0);
  const { columns, summary } = result.overview;
  const found = columns.filter(
    ({ name, isFormula }) => !isFormula && name.toLowerCase().includes(search.value.toLowerCase()),
  );
  const size = clamp(Math.floor(MOST_CELLS / summary.records), 1, MOST_COLUMNS);
  const page = clamp(wantedPage.value, 0, Math.ceil(found.length / size) - 1);
  const shown = found.slice(page * size, (page + 1) * size);
  const names = shown.map(({ name }) => name);

  const task = useTask(
    current.value === result &&
      ((job) => advise((adviser) => adviser.profile(result.version === "fixed", names, job), job)),
    [result, JSON.stringify(names)],
  );
  const turn = (step: number, label: string, disabled: boolean) => (
    <Button kind="quiet" disabled={disabled} onClick={() => (wantedPage.value = page + step)}>
      {label}
    </Button>
  );

  return (
    <>
      <div class="toolbar cluster">
        <SearchInput label="Find a column" text={search} />
        <span class="hint figure push">
          {found.length > size && `${figure(page * size + 1)} to ${figure(page * size + shown.length)} of `}
          {count(found.length, "column")}
        </span>
        {found.length > size && [turn(-1, "Previous", page === 0), turn(1, "Next", (page + 1) * size >= found.length)]}
      </div>
      {(task.running || task.error !== undefined) && (
        <div class="no-rows">
          {task.running && <Progress label="Reading every row…" done={task.progress} />}
          <TaskError error={task.error} />
        </div>
      )}
      <ul class="profiles">
        {task.value?.map((profile) => (
          <Card key={profile.name} profile={profile} column={shown.find(({ name }) => name === profile.name)} />
        ))}
      </ul>
    </>
  );
}
