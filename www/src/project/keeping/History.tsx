/** A saved project's checks over time. */

import { proxy } from "comlink";
import { askExtras } from "../../engine/extras.ts";
import { MAX_CHECKS } from "../../saved/store.ts";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout, Table, TaskError } from "../../ui/blocks.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { count, figure } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { type Checked, checked } from "../state/check.ts";
import { step } from "../state/history.ts";
import { askProject, locate } from "../state/worker.ts";
import type { PastProjectCheck } from "../types.ts";
import { saved, savedProjects } from "./projects.ts";

/** A day and a time of day. */
export const moment = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

/** The fingerprint of each set of dropped files, which takes a read of them all. */
const fingerprints = new WeakMap<object, string>();

/** Adds a check to the project's history, and says how it stands out from the earlier ones. */
async function record({ files, report }: Checked, id: string, signal: AbortSignal): Promise<string[]> {
  const used = new Set(report.streams.flatMap((stream) => stream.files.flatMap((it) => locate(files, it)?.file ?? [])));
  const fingerprint =
    fingerprints.get(files) ??
    (await askExtras(
      (extras) =>
        extras.fingerprint(
          [...used],
          proxy(() => undefined),
        ),
      signal,
    ));
  fingerprints.set(files, fingerprint);
  const entry = await askProject((extras) => extras.projectHistoryEntry(Date.now(), fingerprint));
  signal.throwIfAborted();
  const checks = savedProjects.recordCheck(id, entry);
  return askProject((extras) => extras.projectAlerts(checks));
}

/** Why a check says nothing of how the project's sources are doing. */
function whyNotRecorded({ report, edits }: Checked): string | undefined {
  if (report.streams.some(({ files, missing }) => files.length === 0 || missing.length > 0)) return "files are missing";
  return edits.size > 0 ? "it has edits by hand" : undefined;
}

function Alerts({ alerts = [] }: { alerts: string[] | undefined }) {
  if (alerts.length === 0) return null;
  return (
    <Callout tone="warn" alert>
      <ul class="stack tight">
        {alerts.map((alert) => (
          <li key={alert}>{alert}</li>
        ))}
      </ul>
    </Callout>
  );
}

/** Under the verdict of a saved project: that its check is recorded, and how it differs from earlier ones. */
export function HistoryNote() {
  const [of, project] = [checked.value, saved.value.find(({ id }) => id === step.value?.savedAs)];
  const excuse = of && whyNotRecorded(of);
  const task = useTask(!!project && !!of && !excuse && (({ signal }) => record(of, project.id, signal)), [
    of,
    project?.id,
  ]);
  if (!project) return null;
  return (
    <>
      <p class="saved-note soft">
        <Icon name="bookmark" />
        <span>
          Saved in this browser, with {count(project.checks.length, "check")}.{" "}
          {excuse && `This one is not recorded, because ${excuse}. `}
          <button type="button" class="link" onClick={() => showHistory(project.id)}>
            History
          </button>
        </span>
      </p>
      <Alerts alerts={task.value} />
      <TaskError error={task.error} />
    </>
  );
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

const COLUMNS: Record<string, (check: PastProjectCheck) => string> = {
  Verdict: ({ passes }) => (passes ? "Passed" : "Not ready"),
  Streams: ({ streams }) => figure(streams.length),
  Rows: ({ streams }) => figure(sum(streams.map(({ check }) => check.records))),
  "Unmatched rows": ({ links }) => figure(sum(links.map(({ unmatched }) => unmatched))),
};

/** A line for each stream and link, and a column for each check, the latest first. */
function Parts({ checks }: { checks: PastProjectCheck[] }) {
  const counted = checks.map(
    ({ streams, links }) =>
      new Map([
        ...streams.map(({ name, check }) => [name, count(check.records, "row")] as const),
        ...links.map(({ name, unmatched }) => [name, `${figure(unmatched)} unmatched`] as const),
      ]),
  );
  return (
    <Table label="Streams and links" head={["Stream or link", ...checks.map(({ time }) => moment.format(time))]}>
      {[...new Set(counted.flatMap((counts) => [...counts.keys()]))].map((name) => (
        <tr key={name} class="figure">
          <th scope="row" title={name}>
            {name}
          </th>
          {counted.map((counts, index) => (
            <td key={index}>{counts.get(name) ?? "–"}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function HistoryDialog({ id }: { id: string }) {
  const project = saved.value.find((other) => other.id === id);
  const checks = project?.checks.toReversed() ?? [];
  const remove = <span class="visually-hidden">Remove</span>;
  return (
    <Dialog title={`History of ${project?.name ?? "a deleted project"}`} onClose={closeDialog} wide>
      {project && checks.length > 0 ? (
        <>
          <Table label="Checks" head={["Checked", ...Object.keys(COLUMNS), remove]}>
            {checks.map((check) => (
              <tr key={check.fingerprint} class="figure">
                <th scope="row">{moment.format(check.time)}</th>
                {Object.entries(COLUMNS).map(([name, text]) => (
                  <td key={name}>{text(check)}</td>
                ))}
                <td>
                  <Button
                    kind="quiet"
                    icon="close"
                    label={`Remove the check of ${moment.format(check.time)}`}
                    onClick={() => savedProjects.deleteCheck(project.id, check)}
                  />
                </td>
              </tr>
            ))}
          </Table>
          <Parts checks={checks} />
        </>
      ) : (
        <p>No files have been checked with this project yet.</p>
      )}
      <p class="hint">
        This browser keeps the time, the counts and a fingerprint of the last {MAX_CHECKS} checks, and nothing from
        inside the files. Files that are checked again count once, at their first time.
      </p>
    </Dialog>
  );
}

/** Opens a saved project's history. */
export function showHistory(id: string): void {
  showDialog(<HistoryDialog id={id} />);
}
