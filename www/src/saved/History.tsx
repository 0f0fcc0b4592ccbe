/** A saved stream's checks over time. */

import { askExtras } from "../engine/extras.ts";
import type { Code, PastCheck } from "../engine/types.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Table, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { figure, percent } from "../ui/format.ts";
import type { Tone } from "../ui/marks.tsx";
import { removeFromHistory } from "./review.ts";
import { MAX_CHECKS } from "./store.ts";
import { type Saved, saved } from "./streams.ts";

/** A day and a time of day. */
export const moment = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

/** Something that is counted in every check. */
interface Series {
  name: string;
  tone: Tone;
  rows: (check: PastCheck) => number;
}

const ALL_ROWS: Series = { name: "Rows", tone: "plain", rows: (check) => check.records };

/** The ways of not loading that any of the checks met. */
function lossesIn(checks: PastCheck[]): Series[] {
  const codes = [...new Set(checks.flatMap((check) => Object.keys(check.codes) as Code[]))].sort();
  const byCode = codes.map((code): Series => ({ name: code, tone: "warn", rows: (check) => check.codes[code] ?? 0 }));
  const vanish: Series = { name: "Vanish", tone: "lost", rows: (check) => check.dropped };
  return checks.some(vanish.rows) ? [...byCode, vanish] : byCode;
}

/** A bar for each check. Each series has a strip and a scale of its own, so none is told by its colour. */
function Strip({ series, checks }: { series: Series; checks: PastCheck[] }) {
  const points = checks.map((check) => {
    const rows = series.rows(check);
    if (series === ALL_ROWS) return { check, size: rows, text: figure(rows) };
    return { check, size: rows / Math.max(check.records, 1), text: percent(rows, check.records) };
  });
  const peak = points.reduce((highest, point) => (point.size > highest.size ? point : highest));
  const latest = points.at(-1)?.text;
  const slots = Math.max(points.length, 16);
  return (
    <div class="strip" data-tone={series.tone}>
      <p>
        <span class="strip-name">{series.name}</span>
        <strong class="figure">{latest}</strong> <span class="hint figure">highest {peak.text}</span>
      </p>
      <svg
        role="img"
        aria-label={`${series.name}: ${points[0]?.text} at first, ${peak.text} at most, ${latest} last`}
        viewBox={`0 0 ${slots} 1`}
        preserveAspectRatio="none"
      >
        {points.map(({ check, size, text }, index) => {
          // One bad row in a million still shows.
          const height = size > 0 ? Math.max(size / peak.size, 0.04) : 0;
          const x = slots - points.length + index + 0.12;
          return (
            <rect key={check.fingerprint} x={x} y={1 - height} width={0.76} height={height}>
              <title>{`${moment.format(check.time)}: ${text}`}</title>
            </rect>
          );
        })}
      </svg>
    </div>
  );
}

/** How the latest check stands out, if it does. */
export function Alerts({ alerts = [] }: { alerts: string[] | undefined }) {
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

function HistoryDialog(stream: Saved) {
  const { id, name } = stream;
  const checks = saved.value.find((other) => other.id === id)?.checks;
  const task = useTask(({ signal }) => askExtras((extras) => extras.alerts(checks ?? []), signal), [checks]);
  const series = [ALL_ROWS, ...lossesIn(checks ?? [])];
  return (
    <Dialog title={`History of ${name}`} onClose={closeDialog}>
      <Alerts alerts={task.latest} />
      <TaskError error={task.error} />
      {checks?.length ? (
        <>
          <figure class="stack">
            {series.map((one) => (
              <Strip key={one.name} series={one} checks={checks} />
            ))}
            <figcaption class="hint">
              A bar for each check, the latest last. Problems are shares of its rows.
            </figcaption>
          </figure>
          <Table
            label="Checks"
            head={[
              "Checked",
              ...series.map((one) => one.name),
              "Fingerprint",
              <span key="remove" class="visually-hidden">
                Remove
              </span>,
            ]}
          >
            {checks.toReversed().map((check) => (
              <tr key={check.fingerprint} class="figure">
                <th scope="row">{moment.format(check.time)}</th>
                {series.map((one) => (
                  <td key={one.name}>{figure(one.rows(check))}</td>
                ))}
                <td>
                  <code class="code">{check.fingerprint.slice(0, 8)}</code>
                </td>
                <td>
                  <Button
                    kind="quiet"
                    icon="close"
                    label={`Remove the check of ${moment.format(check.time)}`}
                    onClick={() => removeFromHistory(stream, check)}
                  />
                </td>
              </tr>
            ))}
          </Table>
        </>
      ) : (
        <p>No file has been checked with this stream yet.</p>
      )}
      <p class="hint">
        This browser keeps the time, the counts and a fingerprint of the last {MAX_CHECKS} files, and nothing from
        inside them. A file that is checked again counts once, at its first time.
      </p>
    </Dialog>
  );
}

/** Opens a saved stream's history. */
export function showHistory(stream: Saved): void {
  showDialog(<HistoryDialog {...stream} />);
}
