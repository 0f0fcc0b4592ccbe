import { showDownloads } from "../downloads/DownloadDialog.tsx";
import type { Overview, Version } from "../engine/types.ts";
import { showEdits } from "../rows/Edits.tsx";
import { showRows } from "../rows/filter.ts";
import { COUNTED, OUTCOMES, STATUSES } from "../rows/outcomes.ts";
import { type Result, version } from "../state/check.ts";
import { Button } from "../ui/Button.tsx";
import { count, figure } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Choice } from "../ui/inputs.tsx";
import { Dot, EvidenceLabel } from "../ui/marks.tsx";
import { Sources } from "./Sources.tsx";

/** With rewrites on there are two files, and the verdict on one says nothing of the other. */
function Versions({ result, fixed }: { result: Result; fixed: Overview }) {
  const option = (id: Version, name: string, { status, headline }: Overview) => (
    <Choice group="version" checked={result.version === id} onChange={() => (version.value = id)}>
      <span class="version-name" data-tone={STATUSES[status].tone}>
        <strong>{name}</strong>
        <Icon name={STATUSES[status].icon} />
      </span>
      <span class="hint">{headline}</span>
    </Choice>
  );
  return (
    <fieldset class="versions">
      <legend class="visually-hidden">Which file to show</legend>
      {option(
        "original",
        result.snapshot.batch.edits.size > 0 ? "With your edits only" : "Your file as it is",
        result.original,
      )}
      {option("fixed", "With your fixes", fixed)}
    </fieldset>
  );
}

/** With fixes or edits, the verdict is not that of the file on the user's disk. */
function WhoseVerdict({ result }: { result: Result }) {
  const edited = result.texts.reduce((rows, { edits = [] }) => rows + edits.length, 0);
  if (edited === 0 && result.version !== "fixed") return null;
  return (
    <p class="whose-verdict hint">
      {result.version === "fixed"
        ? "This is true of the ready file that you download, not of your own file."
        : "This includes your edits, which only the ready file has."}{" "}
      {edited > 0 && (
        <button type="button" class="link" onClick={showEdits}>
          {count(edited, "row")} edited
        </button>
      )}
    </p>
  );
}

/** The verdict in a sentence, a bar, and the figures that Refresh History will show. */
export function Summary({ result, canDownload }: { result: Result; canDownload: boolean }) {
  const { status, decision, headline, remarks, summary, ingests } = result.overview;
  const { tone, icon } = STATUSES[status];
  const parts = COUNTED.filter((outcome) => summary[outcome] > 0).map((outcome) => ({
    ...OUTCOMES[outcome],
    ...(status === "clean" && { tone }),
    outcome,
    rows: summary[outcome],
  }));
  const history = { Processed: summary.records, Added: summary.added, "Problem records": summary.problemRecords };

  return (
    <>
      {result.fixed && <Versions result={result} fixed={result.fixed} />}
      <div class="verdict">
        <div>
          <h1>
            <span class="decision" data-tone={tone}>
              <Icon name={icon} />
              {decision}
            </span>{" "}
            <span class="headline">{headline}</span>
          </h1>
          <WhoseVerdict result={result} />
        </div>
        <Button kind="primary" icon="download" disabled={!canDownload} onClick={showDownloads}>
          Download
        </Button>
      </div>
      <Sources />
      <div class="bar" aria-hidden="true">
        {parts.map((part) => (
          <div key={part.outcome} data-tone={part.tone} style={{ flexGrow: part.rows }} />
        ))}
      </div>
      <div class="tallies">
        <ul class="legend">
          {parts.map(({ outcome, name, tone, meaning, rows }) => (
            <li key={outcome}>
              <button type="button" title={meaning} onClick={() => showRows({ outcome })}>
                <Dot tone={tone} />
                {name} <strong class="figure">{figure(rows)}</strong>
              </button>
            </li>
          ))}
        </ul>
        {ingests && (
          <div class="history-figures">
            <span class="hint">In Refresh History</span>
            <dl>
              {Object.entries(history).map(([name, rows]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd class="figure">{figure(rows)}</dd>
                </div>
              ))}
            </dl>
          </div>
        )}
      </div>
      {remarks.length > 0 && (
        <details class="remarks hint">
          <summary>What these counts rest on</summary>
          <ul>
            {remarks.map(({ message, evidence }) => (
              <li key={message}>
                {message} <EvidenceLabel evidence={evidence} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
