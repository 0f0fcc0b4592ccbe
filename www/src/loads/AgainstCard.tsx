import { useSignal } from "@preact/signals";
import { Download } from "../downloads/Download.tsx";
import { readyFile } from "../downloads/ready.ts";
import { RefreshQuestion, Terms } from "../downloads/Terms.tsx";
import { ask } from "../engine/engine.ts";
import type { Against, Change } from "../engine/types.ts";
import { showRows } from "../rows/filter.ts";
import { result as current, type Result } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { CHANGES, setEarlier } from "../state/earlier.ts";
import { editStream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Table, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { count, figure } from "../ui/format.ts";
import { Setting, TextInput } from "../ui/inputs.tsx";
import { Dot, EvidenceLabel, type Tone, Value } from "../ui/marks.tsx";
import { changesItsFiles, EarlierQuestion } from "./EarlierDialog.tsx";
import { PAGE, Pager } from "./parts.tsx";

const MEANINGS: Record<Change, { tone: Tone; meaning: string }> = {
  new: { tone: "plain", meaning: "Its key is not stored yet." },
  updated: { tone: "info", meaning: "It replaces a stored row." },
  stale: { tone: "lost", meaning: "Its Record Modified is no newer than the stored row's." },
  doubled: { tone: "warn", meaning: "Its key is stored with an event on another day, so it adds a second row." },
  disappears: { tone: "bad", meaning: "A stored row whose key does not load in this full refresh." },
  repaired: { tone: "good", meaning: "A new or updated row that was a problem row in the earlier file." },
};

/** The stored rows that a full refresh would erase. */
function ErasedDialog() {
  const start = useSignal(0);
  const checked = current.value;
  const total = checked?.overview.earlier?.disappearing ?? 0;
  const task = useTask(!!checked && (() => ask((engine) => engine.erasedRows(checked.version, start.value, PAGE))), [
    checked,
    start.value,
  ]);
  return (
    <Dialog wide title="Stored rows that would be erased" onClose={closeDialog}>
      <p class="soft">
        A full refresh replaces everything, and this file loads nothing under the {count(total, "key")} below.{" "}
        <EvidenceLabel evidence="documented" />
      </p>
      <TaskError error={task.error} />
      {task.latest && (
        <Table label="Erased rows" head={["File", "Row", ...task.latest.columns]}>
          {task.latest.rows.map(({ verdict, cells }, index) => (
            <tr key={index}>
              <td>{verdict.file}</td>
              <td class="figure">{figure(verdict.row)}</td>
              {cells.map((cell, column) => (
                <td key={column}>
                  <Value text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
      <Pager start={start.value} total={total} onStart={(to) => (start.value = to)}>
        <span class="hint">The JSON report lists them all.</span>
      </Pager>
    </Dialog>
  );
}

/** Offers the repaired rows alone, which the engine hands out only for a known upsert. */
function RepairedDialog() {
  const checked = current.value;
  const asksRefresh = useSignal(!checked?.stream.refresh);
  const options = { repairedOnly: true };
  const task = useTask(!!checked && ((job) => ask((engine) => engine.readyTerms(options, job))), [checked]);
  return (
    <Dialog title="Send only the repaired rows" onClose={closeDialog}>
      <TaskError error={task.error} />
      <Download
        primary
        title="Repaired rows"
        rows={task.latest?.rows}
        name={task.value?.refusal ? undefined : task.value?.readyName}
        make={(job) => readyFile(options, job)}
      >
        <p class="soft">The rows that were problems in the earlier file, and load whole now.</p>
        {asksRefresh.value && <RefreshQuestion />}
        {task.latest && <Terms terms={task.latest} />}
      </Download>
    </Dialog>
  );
}

/** Allows an erasure that is meant. */
function ErasureLimit({ limit }: { limit: string | number | undefined }) {
  return (
    <Setting
      name="Rows that may be erased"
      hint="A number, or a share such as 25%. Left empty, a tenth of the stored rows."
    >
      {(id) => (
        <TextInput
          id={id}
          value={String(limit ?? "")}
          placeholder="10%"
          onChange={(text) => editStream({ maxErased: text.trim() || undefined })}
        />
      )}
    </Setting>
  );
}

/** What the batch does to the stored rows. Each count leads to its rows. */
export function AgainstCard({ against, result }: { against: Against; result: Result }) {
  const { refresh, category } = result.stream;
  const { earlier } = result;
  const full = refresh === "full";
  const counts: [Change, number, boolean][] = [
    ["new", against.new, true],
    ["updated", against.updated, true],
    ["stale", against.stale, !full],
    ["doubled", against.doubled, !full && category === "engagement"],
    ["disappears", against.disappearing, full],
    ["repaired", against.repaired, !against.exported],
  ];
  const show = (change: Change) => (change === "disappears" ? showDialog(<ErasedDialog />) : showRows({ change }));
  return (
    <section class="against card stack" aria-label="Against the earlier load">
      <div class="cluster">
        <h2>Against {count(against.stored, "stored row")}</h2>
        <span class="hint">
          {against.exported ? "from an export of the lake object" : "worked out from the earlier file"}
        </span>
        <span class="push cluster">
          {against.repaired > 0 && !full && (
            <Button icon="download" disabled={!current.value} onClick={() => showDialog(<RepairedDialog />)}>
              Only the repaired rows
            </Button>
          )}
          <Button kind="quiet" icon="close" onClick={() => setEarlier([])}>
            Check without it
          </Button>
        </span>
      </div>
      <ul class="legend">
        {counts
          .filter(([, , applies]) => applies)
          .map(([change, rows]) => (
            <li key={change}>
              <button type="button" title={MEANINGS[change].meaning} disabled={rows === 0} onClick={() => show(change)}>
                <Dot tone={rows === 0 ? "plain" : MEANINGS[change].tone} />
                {CHANGES[change]} <strong class="figure">{figure(rows)}</strong>
              </button>
            </li>
          ))}
      </ul>
      {full && against.disappearing > 0 && <ErasureLimit limit={result.stream.limits?.maxErased} />}
      {earlier && !against.exported && changesItsFiles(result.stream) && (
        <EarlierQuestion kind={earlier.kind} onChange={(kind) => setEarlier(earlier.files, kind)} />
      )}
      {!full && !result.stream.recordModified && against.updated > 0 && (
        <p class="hint">No Record Modified is set here. If your data stream has one, some updates may be ignored.</p>
      )}
    </section>
  );
}
