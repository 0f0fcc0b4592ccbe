import { showFormula } from "../formula/FormulaDialog.tsx";
import { chooseFolder } from "../intake/folders.ts";
import { openSample } from "../intake/open.ts";
import { isKept, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { chooseFiles } from "../ui/files.ts";
import { DropHeading } from "./DropHeading.tsx";
import { Privacy } from "./Privacy.tsx";
import "./start.css";

/** A few rows, one of them set aside. */
function Emblem() {
  return (
    <svg class="emblem" viewBox="0 0 132 76" aria-hidden="true">
      {[0, 20, 40, 60].map((y) => (
        <g key={y} transform={`translate(${y === 40 ? 24 : 10} ${y})`} data-tone={y === 40 ? "warn" : "plain"}>
          <rect class="emblem-row" x="0.5" y="0.5" width="106" height="15" rx="4" />
          <circle cx="9" cy="8" r="2.5" />
          <path d="M19 8h18M45 8h28M81 8h16" />
        </g>
      ))}
    </svg>
  );
}

/** The first screen: one drop zone and a sample. */
export function Start() {
  const name = isKept.value && stream.value.name;
  return (
    <div class="start">
      <h1>Know which rows will load before you upload</h1>
      <p class="start-lead">
        Rowcall shows which rows of your file Salesforce Data&nbsp;360 would set aside as problem records, and why.
      </p>
      <div class="drop-zone">
        <Emblem />
        <DropHeading title={name ? `Drop a file for ${name}` : "Drop a CSV here"}>
          Or a folder, an Excel workbook, Parquet, JSON, a zip or a stream file. Or paste rows from a spreadsheet, or a
          streaming request.
        </DropHeading>
        <div class="cluster">
          <Button kind="primary" icon="upload" onClick={chooseFiles}>
            Choose a file
          </Button>
          <Button onClick={chooseFolder}>Choose a folder</Button>
          <Button onClick={openSample}>Try the sample</Button>
        </div>
      </div>
      <div class="start-notes">
        <Privacy />
        <Button kind="quiet" icon="formula" onClick={() => showFormula()}>
          Test a formula
        </Button>
      </div>
    </div>
  );
}
