import type { Status, Stream, Summary } from "../../engine/types.ts";
import { COUNTED, OUTCOMES, STATUSES } from "../../rows/outcomes.ts";
import { CATEGORIES, CONNECTORS, REFRESH_MODES } from "../../stream/Settings.tsx";
import { Button } from "../../ui/Button.tsx";
import { count, figure, list } from "../../ui/format.ts";
import { type Option, Select, Setting } from "../../ui/inputs.tsx";
import { Guess, Tag } from "../../ui/marks.tsx";
import { Line, worstFirst } from "../Line.tsx";
import type { Checked } from "../state/check.ts";
import { edit } from "../state/history.ts";
import { showStream } from "../state/view.ts";
import type { Edits } from "../state/worker.ts";
import type { StreamFiles, StreamReport } from "../types.ts";
import { showFiles } from "./FilesDialog.tsx";
import type { Filter } from "./Overview.tsx";

function OutcomeBar({ summary, status }: { summary: Summary | undefined; status: Status }) {
  const parts = COUNTED.map((outcome) => ({ ...OUTCOMES[outcome], rows: summary?.[outcome] ?? 0 })).filter(
    ({ rows }) => rows > 0,
  );
  const words = parts.map(({ name, rows }) => `${name} ${figure(rows)}`).join(", ") || "No rows";
  return (
    <div class="bar" role="img" aria-label={words} title={words}>
      {parts.map(({ name, tone, rows }) => (
        <div key={name} data-tone={status === "clean" ? STATUSES.clean.tone : tone} style={{ flexGrow: rows }} />
      ))}
    </div>
  );
}

function StreamLine({ stream, found, edits }: { stream: StreamReport; found: StreamFiles | undefined; edits: Edits }) {
  const { name, status, headline, worst, summary, category, categoryGuessed, files, fixed } = stream;
  const confirm = () => edit({ do: "confirm-category", stream: name });
  const marks = (
    <>
      <span class="hint">{CATEGORIES.find(([value]) => value === category)?.[1]}</span>
      {categoryGuessed && <Guess of={`the category of ${name}`} onConfirm={confirm} />}
      {files.length > 1 && <span class="hint">· {count(files.length, "file")}</span>}
      {files.some((file) => edits.has(file)) && (
        <Tag tone="info" title="The counts are of the download, not of your own file.">
          edited
        </Tag>
      )}
    </>
  );
  const figures = (
    <>
      <span class="figure soft">{summary ? count(summary.records, "row") : "Not checked"}</span>
      <OutcomeBar summary={summary} status={status} />
    </>
  );
  return (
    <Line
      status={status}
      title={name}
      marks={marks}
      figures={figures}
      onOpen={() => showStream(name)}
      data={{ "data-testid": "stream", "data-stream": name, "data-records": summary?.records }}
    >
      {status !== "clean" && <p class="soft">{worst ?? headline}</p>}
      {fixed && <p class="hint">With your fixes: {fixed.headline}</p>}
      {found?.byColumns && <p class="hint">Found by its columns: {list(files, 3)}</p>}
    </Line>
  );
}

interface ForAllProps<T extends string> {
  name: string;
  /** Each stream's value. */
  values: T[];
  options: Option<T>[];
  onChange: (value: T) => void;
}

/** A setting of every stream at once. */
function ForAll<T extends string>({ name, values, options, onChange }: ForAllProps<T>) {
  const [shared, another] = new Set(values);
  const value = another === undefined && shared !== undefined ? shared : "Differs by stream";
  const choose = (to: string) => options.some(([known]) => known === to) && onChange(to as T);
  return (
    <Setting name={name}>
      {(id) => <Select<string> id={id} value={value} options={options} onChange={choose} />}
    </Setting>
  );
}

function SettingsForAll({ streams }: { streams: Stream[] }) {
  const refresh = streams.map((stream) => stream.refresh ?? "");
  return (
    <fieldset class="for-all">
      <legend class="hint">For all streams</legend>
      <ForAll
        name="Connector"
        values={streams.map(({ connector }) => connector ?? "file-upload")}
        options={CONNECTORS}
        onChange={(connector) => edit({ do: "set-all-connectors", connector })}
      />
      <ForAll
        name="Refresh mode"
        values={refresh}
        options={REFRESH_MODES.filter(([mode]) => mode !== "" || refresh.every((own) => own === ""))}
        onChange={(mode) => mode && edit({ do: "set-all-refresh", refresh: mode })}
      />
    </fieldset>
  );
}

/** A line for each stream, the worst first. */
export function Streams({
  checked: { project, report, assignment, edits },
  filter,
}: {
  checked: Checked;
  filter: Filter;
}) {
  const listed = worstFirst(report.streams).filter(([, { status, name, files }]) => filter(status, name, ...files));
  return (
    <section class="card part" aria-labelledby="streams-title">
      <div class="part-head cluster">
        <h2 id="streams-title">Streams</h2>
        <span class="push" />
        <Button kind="quiet" icon="file" onClick={showFiles}>
          Add or move files
        </Button>
      </div>
      <SettingsForAll streams={project.streams.map(({ stream }) => stream)} />
      <ul>
        {listed.map(([index, stream]) => (
          <StreamLine key={stream.name} stream={stream} found={assignment.streams[index]} edits={edits} />
        ))}
      </ul>
      {listed.length === 0 && <p class="part-empty soft">No stream to list.</p>}
    </section>
  );
}
