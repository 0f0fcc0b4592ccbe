import { ask } from "../engine/engine.ts";
import type { Finding, GridRow, Group } from "../engine/types.ts";
import { result as current, type Result } from "../state/check.ts";
import { editRows, keepOnly, takeBack } from "../state/edits.ts";
import { isJson } from "../state/json.ts";
import { isParquet } from "../state/parquet.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Table, TaskError } from "../ui/blocks.tsx";
import { count, figure } from "../ui/format.ts";
import { Dot, EvidenceLabel, Tag, Value } from "../ui/marks.tsx";
import { showLine, showReplace } from "./Edits.tsx";
import { OUTCOMES, toneOf } from "./outcomes.ts";
import { gridElement, valueCell } from "./RowGrid.tsx";

/** The most rows of a group, and the most columns, that are set side by side. The grid has them all. */
const MOST_ROWS = 20;
const MOST_COLUMNS = 30;

/** These buttons go when their row does, so the focus moves to the grid. */
const thenFocusGrid = (action: () => void) => () => {
  gridElement()?.focus({ preventScroll: true });
  action();
};

/** Offers to replace a finding's value in all the rows that have the same value and the same fault. */
function ReplaceEverywhere({
  row,
  finding: { rule, field },
  result,
}: {
  row: GridRow;
  finding: Finding;
  result: Result;
}) {
  const { columns, causes } = result.overview;
  const index = columns.findIndex(({ name, isFormula, isKey }) => name === field && !isFormula && !isKey);
  const from = row.cells[index];
  const hasOthers = causes.some((cause) => cause.rule === rule && cause.field === field && cause.count > 1);
  if (!field || from === undefined || !hasOthers || isParquet.value) return null;
  return (
    <button type="button" class="link" onClick={() => showReplace({ filter: { rule, field }, column: field, from })}>
      Replace this value in every row
    </button>
  );
}

function RowActions({ row }: { row: GridRow }) {
  const { place, edited } = row;
  return (
    <div class="row-actions cluster">
      {!isParquet.value && (
        <Button kind="quiet" onClick={() => showLine(row)}>
          {isJson(place.file) ? "Show its JSON" : "Edit the line as text"}
        </Button>
      )}
      <Button kind="quiet" onClick={thenFocusGrid(() => editRows([{ place, change: "leaveOut" }]))}>
        Leave this row out
      </Button>
      {edited && (
        <Button kind="quiet" icon="undo" onClick={thenFocusGrid(() => takeBack(place))}>
          Take back its edits
        </Button>
      )}
    </div>
  );
}

/** The rows that share a key, with the columns in which they differ first. */
function SideBySide({ group, result }: { group: Group; result: Result }) {
  const live = current.value === result;
  const task = useTask(live && (() => ask((engine) => engine.group(result.version, group.id, MOST_ROWS))), [
    group.id,
    result,
  ]);
  const rows = task.latest ?? [];
  const { files, columns } = result.overview;
  const differing = new Set(rows.flatMap((row) => row.differs));
  const shown = [...columns.entries()]
    .sort(([a, x], [b, y]) => Number(y.isKey) - Number(x.isKey) || Number(differing.has(b)) - Number(differing.has(a)))
    .slice(0, MOST_COLUMNS);

  return (
    <div class="stack tight">
      <p class="cluster soft">
        {count(group.size, "row")} share this key
        <Tag tone={group.identical ? "plain" : "warn"}>{group.identical ? "Identical" : "They conflict"}</Tag>
        {group.size > MOST_ROWS && <span class="hint">{MOST_ROWS} are shown here</span>}
      </p>
      <TaskError error={task.error} />
      <Table label="Rows that share this key" head={["Row", "Outcome", "Keep", ...shown.map(([, { name }]) => name)]}>
        {rows.map((row) => (
          <tr key={`${row.verdict.file} ${row.verdict.row}`}>
            <th scope="row" class="figure">
              {files.length > 1 && `${row.verdict.file} `}
              {figure(row.verdict.row)}
            </th>
            <td>
              <Dot tone={OUTCOMES[row.verdict.outcome].tone} /> {OUTCOMES[row.verdict.outcome].name}
            </td>
            <td>
              <button
                type="button"
                class="link"
                disabled={!task.value}
                aria-label={`Only this one: row ${figure(row.verdict.row)}`}
                onClick={thenFocusGrid(() => keepOnly(group.id, row.place))}
              >
                Only this one
              </button>
            </td>
            {shown.map(([index, column]) => (
              <td key={index}>{valueCell(row, column, index).content}</td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}

/** All that was found in one row. */
export function RowDetail({ row, result }: { row: GridRow; result: Result }) {
  const { verdict, surplus } = row;
  const { name, tone, meaning } = OUTCOMES[verdict.outcome];
  const isOwnRule = ({ rule }: Finding) =>
    result.overview.causes.some((cause) => cause.rule === rule && cause.isOwnRule);
  return (
    <section class="row-detail stack" aria-label="The selected row">
      <div class="cluster">
        <h3 id="selected-row">Row {figure(verdict.row)}</h3>
        <Tag tone={tone} title={meaning}>
          {name}
        </Tag>
        {verdict.code && <code class="code">{verdict.code}</code>}
        <span class="hint push">
          {isParquet.value ? verdict.file : `Line ${figure(verdict.line)} of ${verdict.file}`}
        </span>
      </div>
      {verdict.findings.length > 0 && (
        <ul class="row-findings">
          {verdict.findings.map((finding, index) => (
            <li key={index}>
              <Dot tone={toneOf(verdict, finding.severity)} />
              <div>
                <p>
                  {finding.field && <strong>{finding.field}: </strong>}
                  {finding.message}
                </p>
                <p class="hint">
                  {finding.fix} <ReplaceEverywhere row={row} finding={finding} result={result} />
                </p>
              </div>
              {isOwnRule(finding) ? <Tag>Your rule</Tag> : <EvidenceLabel evidence={finding.evidence} />}
            </li>
          ))}
        </ul>
      )}
      {surplus.length > 0 && (
        <p class="cluster soft">
          Values with no column:
          {surplus.map((value, index) => (
            <Tag key={index}>
              <Value text={value} />
            </Tag>
          ))}
        </p>
      )}
      {verdict.group && <SideBySide key={verdict.group.id} group={verdict.group} result={result} />}
      <RowActions row={row} />
    </section>
  );
}
