import { signal } from "@preact/signals";
import { askExtras } from "../engine/extras.ts";
import type { Dialect, SqlRequest } from "../engine/types.ts";
import { closeDialog } from "../state/dialog.ts";
import { stream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Callout, CopyButton, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { optionsOf, Select, Setting, TextInput } from "../ui/inputs.tsx";
import "./sql.css";

const DIALECTS: Record<Dialect, string> = {
  snowflake: "Snowflake",
  bigquery: "BigQuery",
  redshift: "Redshift",
  spark: "Databricks or Spark",
  duckdb: "DuckDB",
};

const LISTINGS: Record<NonNullable<SqlRequest["listing"]>, string> = {
  counts: "Counts by error code",
  rows: "Problem rows",
  duplicates: "Duplicate keys",
};

/** The dialects that Rowcall's tests run. They only parse the others. */
const RUN_IN_TESTS: Dialect[] = ["spark", "duckdb"];

/** Outside the dialog, so that it is still there after a visit to the stream's settings. */
const request = signal<SqlRequest>({ dialect: "snowflake", table: "my_table", listing: "counts" });

function edit(change: Partial<SqlRequest>): void {
  request.value = { ...request.value, ...change };
}

function writeQuery(signal?: AbortSignal): Promise<string> {
  const [checked, asked] = [stream.value, request.value];
  return askExtras((extras) => extras.sql(checked, asked), signal);
}

function Options() {
  const { dialect, table, orderBy = "", listing = "counts" } = request.value;
  return (
    <div class="sql-options">
      <Setting name="Dialect">
        {(id) => (
          <Select id={id} value={dialect} options={optionsOf(DIALECTS)} onChange={(dialect) => edit({ dialect })} />
        )}
      </Setting>
      <Setting name="Query">
        {(id) => (
          <Select id={id} value={listing} options={optionsOf(LISTINGS)} onChange={(listing) => edit({ listing })} />
        )}
      </Setting>
      <Setting name="Table" hint="A table or view, such as sales.orders.">
        {(id) => <TextInput id={id} mono value={table} onChange={(table) => edit({ table })} />}
      </Setting>
      <Setting name="Order column" hint="Stands for a file's order when rows have the same key.">
        {(id) => (
          <TextInput
            id={id}
            mono
            placeholder="None"
            value={orderBy}
            onChange={(name) => edit({ orderBy: name || undefined })}
          />
        )}
      </Setting>
    </div>
  );
}

/** The stream's checks as a query to copy. It needs no file. */
export function SqlDialog() {
  const asked = request.value;
  const query = useTask(({ signal }) => writeQuery(signal), [stream.value, asked]);
  const shown = query.error === undefined && query.latest;
  const footer = (
    <>
      <span class="hint sql-note">Rowcall connects to nothing: you run the query yourself.</span>
      <span class="push" />
      {query.error === undefined && <CopyButton text={query.value} make={writeQuery} />}
    </>
  );
  return (
    <Dialog title="Checks as SQL" onClose={closeDialog} footer={footer} wide>
      <Options />
      <TaskError error={query.error} />
      {shown && !RUN_IN_TESTS.includes(asked.dialect) && (
        <Callout tone="warn">
          <p>
            Rowcall's SQL has not been run in {DIALECTS[asked.dialect]}. Before you rely on it, compare its counts with
            a check of an exported sample.
          </p>
        </Callout>
      )}
      {shown && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section class="sql-query" aria-label="The query" aria-busy={query.running} tabIndex={0}>
          <pre>{shown}</pre>
        </section>
      )}
      {query.running && !shown && <p class="soft">Writing the query…</p>}
    </Dialog>
  );
}
