import { type Signal, useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { Merge, ValueCount } from "../../engine/types.ts";
import { advise } from "../../state/advice.ts";
import { lastResult, result, version } from "../../state/check.ts";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { isParquet, PARQUET_IS_FIXED } from "../../state/parquet.ts";
import { undo } from "../../state/shown.ts";
import { setStream } from "../../state/stream.ts";
import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout, Progress, TaskError } from "../../ui/blocks.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { count, figure } from "../../ui/format.ts";
import { Choice, SearchInput } from "../../ui/inputs.tsx";
import { report } from "../../ui/refusal.ts";
import { showToast } from "../../ui/Toast.tsx";
import { showExpectDialog } from "./ExpectDialog.tsx";
import { type ShowCells, shorten, showValues } from "./show.ts";
import { rowsOf, ValueList } from "./ValueList.tsx";

/** How many more groups of values are listed at a time. */
const STEP = 100;
/** Each search reads every row, so it waits this many milliseconds for the typing to pause. */
const TYPING_PAUSE = 150;

/** Values that are to become one, with their counts. */
interface CountedMerge {
  values: ValueCount[];
  into: string;
}

function changedRows(merges: CountedMerge[]): number {
  return rowsOf(merges.flatMap(({ values, into }) => values.filter(({ value }) => value !== into)));
}

async function merge(column: string, merges: CountedMerge[]): Promise<void> {
  const plain = merges.map(({ values, into }): Merge => ({ values: values.map(({ value }) => value), into }));
  if (!setStream(await advise((adviser) => adviser.merged(column, plain)))) return;
  const text = `The ready file changes ${column} in ${count(changedRows(merges), "row")}. Your file stays as it is.`;
  showToast({ tone: "info", text, action: { label: "Take it back", run: undo } });
}

interface TickedProps {
  column: string;
  ticked: Signal<ValueCount[]>;
  show: ShowCells;
  onMerge: ((merge: CountedMerge) => void) | undefined;
}

/** What can be done with the ticked values. */
function Ticked({ column, ticked, show, onMerge }: TickedProps) {
  const typed = useSignal<string | undefined>(undefined);
  const id = useId();
  const values = ticked.value;
  const into = typed.value ?? values.toSorted((a, b) => b.count - a.count)[0]?.value ?? "";
  const changed = changedRows([{ values, into }]);
  const canMerge = onMerge !== undefined && into !== "" && changed > 0;
  const submit = () => canMerge && onMerge({ values, into });
  const texts = values.map(({ value }) => value);
  return (
    <>
      <p class="ticked clip soft">
        {count(values.length, "value")}: {shorten(texts.join(", "))}
      </p>
      <Button kind="quiet" onClick={() => (ticked.value = [])}>
        Clear
      </Button>
      <Button onClick={() => showValues(show, texts)}>Show {count(rowsOf(values), "row")}</Button>
      <Button onClick={() => showExpectDialog(column, texts)}>Allow only these</Button>
      {!isParquet.value && (
        <div class="merge">
          <label for={id}>Merge into</label>
          <input
            id={id}
            class="input"
            value={into}
            spellcheck={false}
            onInput={(event) => (typed.value = event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && submit()}
          />

          <Button kind="primary" disabled={!canMerge} onClick={submit}>
            Change {count(changed, "row")}
          </Button>
        </div>
      )}
    </>
  );
}

interface Props {
  column: string;
  show: ShowCells;
  /** Whether to start with only the values that are spelt in several ways. */
  spellingsOnly: boolean;
}

function ValuesDialog({ column, show, spellingsOnly }: Props) {
  const [search, severalSpellings, listed] = [useSignal(""), useSignal(spellingsOnly), useSignal(STEP)];
  const ticked = useSignal<ValueCount[]>([]);
  const query = {
    column,
    search: search.value,
    severalSpellings: severalSpellings.value,
    start: 0,
    count: listed.value,
  };
  const task = useTask(
    !!result.value && ((job) => advise((adviser) => adviser.values(query, job), job)),
    [result.value, JSON.stringify(query)],
    search.value ? TYPING_PAUSE : 0,
  );
  const [page, isCurrent] = [task.latest, task.value !== undefined];
  const groups = page?.groups ?? [];
  const spellings = groups.flatMap((values) => (values[0] && values[1] ? [{ values, into: values[0].value }] : []));
  const isKey = lastResult.value?.overview.columns.some(({ name, isKey }) => name === column && isKey);

  const showAndClose: ShowCells = (test, what) => {
    closeDialog();
    show(test, what);
  };
  function apply(merges: CountedMerge[]) {
    merge(column, merges).then(() => (ticked.value = []), report);
  }

  return (
    <Dialog
      title={`Values of ${column}`}
      onClose={closeDialog}
      footer={
        ticked.value.length > 0 && (
          <Ticked
            column={column}
            ticked={ticked}
            show={showAndClose}
            onMerge={isCurrent ? (one) => apply([one]) : undefined}
          />
        )
      }
    >
      <div class="cluster">
        <SearchInput label="Find a value" text={search} />
        <Choice checked={severalSpellings.value} onChange={(on) => (severalSpellings.value = on)}>
          Spelt in several ways
        </Choice>
        <span class="hint figure push" role="status">
          {page && count(page.totalValues, "value")}
        </span>
      </div>
      <p class="hint">
        {isParquet.value
          ? PARQUET_IS_FIXED
          : "Tick values that mean the same and merge them. The stream does so for every later file too."}
      </p>
      {isKey && !isParquet.value && (
        <Callout tone="warn">
          <p>This is the key. Rows whose values are merged become duplicates, and only one of them is kept.</p>
        </Callout>
      )}
      {severalSpellings.value && spellings.length > 0 && !isParquet.value && (
        <div class="cluster">
          <Button icon="wand" disabled={!isCurrent} onClick={() => apply(spellings)}>
            Merge each listed group into its commonest spelling
          </Button>
          <span class="hint">
            {count(spellings.length, "group")}; changes {count(changedRows(spellings), "row")}
          </span>
        </div>
      )}
      {task.running && !page && <Progress label="Reading every row…" done={task.progress} />}
      <TaskError error={task.error} />
      <div class="stack" aria-busy={!isCurrent} inert={!result.value}>
        {page?.totalGroups === 0 && <p class="soft">No value matches.</p>}
        {groups.length > 0 && <ValueList groups={groups} ticked={ticked} show={showAndClose} />}
        {page && page.totalGroups > groups.length && (
          <Button onClick={() => (listed.value = groups.length + STEP)}>
            Show more ({figure(page.totalValues - groups.flat().length)} left)
          </Button>
        )}
      </div>
    </Dialog>
  );
}

/** Opens the list of a column's values. A merge comes after the stream's other rewrites, so it lists what they give. */
export function showValuesDialog(props: Props): void {
  version.value = "fixed";
  showDialog(<ValuesDialog {...props} />);
}
