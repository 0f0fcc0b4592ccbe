import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Code, Outcome, Overview, Page } from "../engine/types.ts";
import { reportIfChanged } from "../state/check.ts";
import { CHANGES } from "../state/earlier.ts";
import { reference } from "../state/reference.ts";
import { Button } from "../ui/Button.tsx";
import { count, figure, messageOf } from "../ui/format.ts";
import { type Option, Select } from "../ui/inputs.tsx";
import { type Filter, filter, rowCauses, setFilter } from "./filter.ts";
import { OUTCOMES } from "./outcomes.ts";

type Scope = Outcome | "problems" | "flagged" | "all";

interface Props {
  overview: Overview;
  page: Page | undefined;
  onGoTo: ((file: number, row: number) => Promise<boolean>) | undefined;
}

function GoTo({ overview, onGoTo }: Omit<Props, "page">) {
  const file = useSignal("0");
  const box = useRef<HTMLInputElement>(null);

  async function go(input: HTMLInputElement) {
    const row = Number(input.value.replace(/[\s,.]/g, ""));
    try {
      const found = Number.isSafeInteger(row) && row > 0 && (await onGoTo?.(Number(file.value), row));
      input.setCustomValidity(found ? "" : "No record has this row number.");
    } catch (error) {
      reportIfChanged(error);
      input.setCustomValidity(messageOf(error));
    }
    input.reportValidity();
  }

  return (
    <>
      {overview.files.length > 1 && (
        <Select
          label="File to go to"
          value={file.value}
          options={overview.files.map(({ name }, index) => [`${index}`, name])}
          onChange={(index) => {
            file.value = index;
          }}
        />
      )}
      <input
        ref={box}
        class="input go-to"
        inputMode="numeric"
        aria-label="Go to row"
        placeholder="Go to row"
        onInput={(event) => event.currentTarget.setCustomValidity("")}
        onKeyDown={(event) => event.key === "Enter" && onGoTo && go(event.currentTarget)}
      />
      <Button kind="quiet" icon="arrow" label="Go" disabled={!onGoTo} onClick={() => box.current && go(box.current)} />
    </>
  );
}

/** The filters, how many rows match them, and the way to one row. */
export function Toolbar({ overview, page, onGoTo }: Props) {
  const { summary } = overview;
  const causes = rowCauses(overview);
  const { problems, flagged, outcome, code, field, rule, change, cell, cellLabel } = filter.value;
  const narrow = (more: Filter) => setFilter({ ...filter.value, ...more });

  const scope = outcome ?? (problems ? "problems" : flagged || rule || code || field ? "flagged" : "all");
  const scopes: Option<Scope>[] = [
    ...(summary.loads < summary.records ? [["problems", "Problem rows"] as const] : []),
    ...(causes.length > 0 ? [["flagged", "Problems and warnings"] as const] : []),
    ["all", "All rows"],
    ...(Object.keys(OUTCOMES) as Outcome[])
      .filter((key) => summary[key] > 0)
      .map((key) => [key, OUTCOMES[key].name] as const),
  ];
  function setScope(to: Scope) {
    if (to === "all") setFilter({});
    else if (to === "problems" || to === "flagged") setFilter({ code, field, rule, cell, cellLabel, [to]: true });
    else setFilter({ code, field, rule, cell, cellLabel, outcome: to });
  }
  const codes = (Object.keys(summary.codes) as Code[]).map((key) => [key, key] as const);
  const fields = [...new Set(causes.flatMap((cause) => cause.field ?? []))].map((name) => [name, name] as const);
  const ruleTitle = reference.value?.rules.find(({ id }) => id === rule)?.title ?? rule;

  return (
    <div class="toolbar cluster">
      <Select label="Filter by outcome" value={scope} options={scopes} onChange={setScope} />
      {codes.length > 0 && (
        <Select<Code | "">
          label="Filter by code"
          value={code ?? ""}
          options={[["", "Any code"], ...codes]}
          onChange={(to) => narrow({ code: to || undefined, rule: undefined })}
        />
      )}
      {fields.length > 0 && (
        <Select
          label="Filter by field"
          value={field ?? ""}
          options={[["", "Any field"], ...fields]}
          onChange={(to) => narrow({ field: to || undefined, rule: undefined, problems: false, flagged: !outcome })}
        />
      )}
      {rule && (
        <Button icon="close" label={`Remove the filter: ${ruleTitle}`} onClick={() => setFilter(undefined)}>
          {ruleTitle}
        </Button>
      )}
      {cell && (
        <Button icon="close" label={`Remove the filter: ${cellLabel}`} onClick={() => narrow({ cell: undefined })}>
          <span class="clip">{cellLabel}</span>
        </Button>
      )}
      {change && (
        <Button
          icon="close"
          label={`Remove the filter: ${CHANGES[change]}`}
          onClick={() => narrow({ change: undefined })}
        >
          {CHANGES[change]}
        </Button>
      )}
      <span class="hint figure push" role="status">
        {page && count(page.matching, "row")}
        {page && page.listed > page.matching && `, and ${figure(page.listed - page.matching)} with the same key`}
      </span>
      <GoTo overview={overview} onGoTo={onGoTo} />
    </div>
  );
}
