import { useSignal } from "@preact/signals";
import type { CellTest, Column, Profile as ColumnProfile, ValueCount } from "../engine/types.ts";
import { clamp } from "../grid/geometry.ts";
import { advise } from "../state/advice.ts";
import { result as current, type Result } from "../state/check.ts";
import { TYPE_NAMES } from "../state/fields.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Progress, TaskError } from "../ui/blocks.tsx";
import { count, figure, percent } from "../ui/format.ts";
import { SearchInput } from "../ui/inputs.tsx";
import { Value } from "../ui/marks.tsx";
import { fieldOf, hasExpectations, showExpectDialog } from "./values/ExpectDialog.tsx";
import { Histogram } from "./values/Histogram.tsx";
import { inColumn, type ShowCells, type ShowRows, shorten, showValues } from "./values/show.ts";
import { showValuesDialog } from "./values/ValuesDialog.tsx";
import "./profile.css";
import "./values/values.css";

/** The most cells profiled at once, at 16 bytes each. A long file has fewer columns to a page. */
const MOST_CELLS = 12_000_000;
const MOST_COLUMNS = 24;
const CHARTED = 5;

function TopValues({ top, show }: { top: ValueCount[]; show: ShowCells }) {
  const most = top[0]?.count ?? 1;
  return (
    <ul class="top-values" aria-label="Commonest values">
      {top.slice(0, CHARTED).map(({ value, count }) => (
        <li key={value} style={{ "--share": `${(100 * count) / most}%` }}>
          <button class="profile-link" type="button" title="Show these rows" onClick={() => showValues(show, [value])}>
            <span class="clip">
              <Value text={shorten(value)} />
            </span>
            <span class="figure">{figure(count)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Card({ column, profile, show }: { column: Column | undefined; profile: ColumnProfile; show: ShowCells }) {
  const { name, rows, nulls, distinct, failed, oddSpellings, range, histogram, top, speltDifferently } = profile;
  const counts: [title: string, rows: number, test: CellTest, what: string][] = [
    ["Empty", nulls, { is: "empty" }, "is empty"],
    ["Wrong type", failed, { is: "failing" }, "does not fit its type"],
    ["Oddly spelt", oddSpellings, { is: "oddSpelling" }, "is oddly spelt"],
  ];
  const rules = hasExpectations(fieldOf(name)) ? "Edit rules" : "Add rules";
  const open = (spellingsOnly: boolean) => showValuesDialog({ column: name, show, spellingsOnly });
  return (
    <li class="profile stack">
      <div class="field-name">
        <h3 class="clip" title={name}>
          {name}
        </h3>
        <span class="hint">{TYPE_NAMES[column?.type ?? "text"]}</span>
      </div>
      <dl>
        {counts
          .filter(([, found, test]) => found > 0 || test.is === "empty")
          .map(([title, found, test, what]) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd class="figure">
                {found === 0 ? (
                  "0"
                ) : (
                  <button
                    class="profile-link"
                    type="button"
                    title={`Show the rows where ${name} ${what}`}
                    onClick={() => show(test, what)}
                  >
                    {figure(found)} ({percent(found, rows)})
                  </button>
                )}
              </dd>
            </div>
          ))}
        {range && (
          <div>
            <dt>Range</dt>
            <dd class="figure">{range.join(" to ")}</dd>
          </div>
        )}
      </dl>
      {histogram.length > 0 && <Histogram column={name} bins={histogram} show={show} />}
      {histogram.length === 0 && top.length > 0 && <TopValues top={top} show={show} />}
      <div class="profile-actions cluster">
        {distinct > 0 && (
          <Button kind="quiet" label={`List ${count(distinct, "value")} of ${name}`} onClick={() => open(false)}>
            List {count(distinct, "value")}
          </Button>
        )}
        {speltDifferently > 0 && (
          <Button kind="quiet" label={`Merge spellings of ${name}`} onClick={() => open(true)}>
            Merge spellings
          </Button>
        )}
        <Button kind="quiet" label={`${rules} for ${name}`} onClick={() => showExpectDialog(name)}>
          {rules}
        </Button>
      </div>
    </li>
  );
}

/** What each column holds. It is worked out only while it is on show. */
export function Profile({ result, onShowRows }: { result: Result; onShowRows: ShowRows }) {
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
  const malformed = task.value?.[0]?.malformed ?? 0;
  const turn = (step: number, label: string, disabled: boolean) => (
    <Button kind="quiet" disabled={disabled} onClick={() => (wantedPage.value = page + step)}>
      {label}
    </Button>
  );

  return (
    <>
      <div class="toolbar cluster">
        <SearchInput label="Find a column" text={search} />
        {malformed > 0 && (
          <span class="hint">
            Leaves out {count(malformed, "malformed row")}, whose values may be in the wrong columns.
          </span>
        )}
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
          <Card
            key={profile.name}
            profile={profile}
            column={shown.find(({ name }) => name === profile.name)}
            show={inColumn(profile.name, onShowRows)}
          />
        ))}
      </ul>
    </>
  );
}
