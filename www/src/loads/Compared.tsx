import { useSignal } from "@preact/signals";
import { Download } from "../downloads/Download.tsx";
import type { Entry, Explanation, Likeness, Report, Side } from "../engine/types.ts";
import { OUTCOMES } from "../rows/outcomes.ts";
import { files } from "../state/check.ts";
import { editStream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Table, TaskError } from "../ui/blocks.tsx";
import { count, figure } from "../ui/format.ts";
import { optionsOf, Select, Setting } from "../ui/inputs.tsx";
import { EvidenceLabel, Value } from "../ui/marks.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import type { Comparison } from "./comparison.ts";
import { showLate } from "./entries.tsx";
import { PAGE, Pager } from "./parts.tsx";

const SIDES = optionsOf<Side>({ both: "Predicted and seen", predictedOnly: "Predicted only", seenOnly: "Seen only" });

const LIKENESSES: Record<Likeness, string> = {
  values: "Every value",
  "key-and-text": "Key and text",
  key: "Key",
  text: "Text",
  code: "Code alone",
};

function total({ codes }: Report, side: Side, code = ""): number {
  return codes.reduce((sum, counts) => (!code || counts.code === code ? sum + counts[side] : sum), 0);
}

function Switch({ explanation: { assume, switches, remaining } }: { explanation: Explanation }) {
  const words = switches.map(({ words }) => words).join(" ");
  return (
    <Callout tone="info">
      <div class="cluster">
        <p>
          <strong>
            {remaining === 0 ? "This explains it." : `This explains all but ${count(remaining, "difference")}.`}
          </strong>{" "}
          {words}
        </p>
        <span class="push">
          <Button label={`Switch to this: ${words}`} onClick={() => editStream({ assume })}>
            Switch to this
          </Button>
        </span>
      </div>
    </Callout>
  );
}

function Figures({ report: { counts, codes } }: { report: Report }) {
  return (
    <>
      {counts.length > 0 && (
        <Table label="Counts" head={["Refresh History", "Predicted", "Seen"]}>
          {counts.map(({ name, predicted, seen }) => (
            <tr key={name} class="figure">
              <th scope="row">{name}</th>
              <td>{figure(predicted)}</td>
              <td data-tone={predicted === seen ? undefined : "warn"}>{figure(seen)}</td>
            </tr>
          ))}
        </Table>
      )}
      {codes.length > 0 && (
        <Table label="By code" head={["Code", ...SIDES.map(([, name]) => name)]}>
          {codes.map((counts) => (
            <tr key={counts.code} class="figure">
              <th scope="row">{counts.code}</th>
              {SIDES.map(([side]) => (
                <td key={side} data-tone={side !== "both" && counts[side] > 0 ? "warn" : undefined}>
                  {figure(counts[side])}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}

function Line({ entry: { file, row, outcome, exportRow, matchedBy, code, key, message } }: { entry: Entry }) {
  return (
    <tr>
      <td class="figure">{row ? `${figure(row)}${files.value.length > 1 ? ` of ${file}` : ""}` : "Not found"}</td>
      <td>
        <Value text={key} />
      </td>
      <td>
        <code class="code">{code}</code>
      </td>
      <td class="prose">{message}</td>
      <td>{outcome && OUTCOMES[outcome].name}</td>
      <td class="figure">{exportRow && figure(exportRow)}</td>
      <td>{matchedBy && LIKENESSES[matchedBy]}</td>
    </tr>
  );
}

function List({ comparison: { report, worker }, side }: { comparison: Comparison; side: Side }) {
  const place = useSignal({ code: "", start: 0 });
  const { code, start } = place.value;
  const fetch = () => worker.call((extras) => extras.comparedRecords(side, code || undefined, start, PAGE));
  const task = useTask(fetch, [worker, place.value]);
  const codes = report.codes.filter((counts) => counts[side] > 0).map(({ code }) => [code, code] as const);
  if (codes.length === 0) return <p class="no-rows soft">None.</p>;
  const reason = side === "seenOnly" ? "Data 360's reason" : "Rowcall's reason";
  return (
    <div class="stack wrapping compared-list">
      <Pager start={start} total={total(report, side, code)} onStart={(to) => (place.value = { code, start: to })}>
        <Select
          label="List one code"
          value={code}
          options={[["", "Any code"], ...codes]}
          onChange={(to) => (place.value = { code: to, start: 0 })}
        />
      </Pager>
      <TaskError error={task.error} />
      <Table label="Problem records" head={["Row", "Key", "Code", reason, "Predicted", "Export row", "Matched by"]}>
        {task.latest?.map((entry, index) => (
          <Line key={index} entry={entry} />
        ))}
      </Table>
    </div>
  );
}

/** A finished comparison: its verdict, the switches that would explain it, and its lists. */
export function Compared({ comparison, onRun }: { comparison: Comparison; onRun: (run: string) => void }) {
  const { report, worker } = comparison;
  const { agrees, headline, notes, retention, explanations, runs } = report;
  const side = useSignal(SIDES.findLast(([side]) => total(report, side) > 0)?.[0] ?? "both");
  const tabs = SIDES.map(([id, name]) => ({
    id,
    title: `${name} ${figure(total(report, id))}`,
    content: <List key={id} comparison={comparison} side={id} />,
  }));
  return (
    <section class="outcome stack" aria-label="The comparison">
      <Callout tone={agrees ? "good" : "warn"} alert>
        <h3>{headline}</h3>
        <ul class="remarks soft">
          {[...notes, { message: retention.message, evidence: "documented" as const }].map(({ message, evidence }) => (
            <li key={message}>
              {message} <EvidenceLabel evidence={evidence} />
            </li>
          ))}
        </ul>
      </Callout>
      {explanations.map((explanation, index) => (
        <Switch key={index} explanation={explanation} />
      ))}
      {runs.length > 1 && (
        <Setting name="Run">
          {(id) => (
            <Select
              id={id}
              value={runs.find(({ compared }) => compared)?.id ?? ""}
              options={runs.map((run) => [
                run.id,
                [run.logged, count(run.records, "record"), ...run.files, run.id].filter(Boolean).join(" · "),
              ])}
              onChange={onRun}
            />
          )}
        </Setting>
      )}
      <Figures report={report} />
      {report.codes.length > 0 && (
        <div>
          <Tabs label="Lists" chosen={side} tabs={tabs} />
        </div>
      )}
      <Download
        title="Comparison"
        name="comparison.json"
        make={(job) => worker.call((extras) => extras.comparisonReport(job))}
      >
        <p class="soft">
          All of this as JSON, with every record.{" "}
          <button type="button" class="link" onClick={() => showLate("CalibrationDialog")}>
            Test every assumption with the calibration kit
          </button>
        </p>
      </Download>
    </section>
  );
}
