import { ask } from "../engine/engine.ts";
import { stream, streamToKeep } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { saveFile } from "../ui/files.ts";
import { report } from "../ui/refusal.ts";
import { definitions } from "./read.ts";

function show(dialog: "showSetupSheet" | "showSchema"): void {
  definitions.use((part) => part[dialog]());
}

/** Downloads a CSV file with the stream's header and no rows. */
export function saveTemplate(): void {
  const present = streamToKeep.value;
  const save = (text: string) =>
    saveFile(`${present.name ?? "rowcall"}-template.csv`, new Blob([text], { type: "text/csv" }));
  ask((engine) => engine.template(present)).then(save, report);
}

/** The ways to carry the stream over to Data 360. */
export function Exports() {
  const { fields = [], primaryKey } = stream.value;
  if (fields.length === 0 && !primaryKey) return null;
  return (
    <div class="stream-section stack tight">
      <div class="section-head">
        <h3>Set it up in Data 360</h3>
      </div>
      <div class="cluster">
        <Button onClick={() => show("showSetupSheet")}>Set-up sheet</Button>
        <Button label="Ingestion API schema" onClick={() => show("showSchema")}>
          API schema
        </Button>
        <Button icon="download" label="Download a blank template" onClick={saveTemplate}>
          Template
        </Button>
      </div>
      <p class="hint">Already set up? Drop its schema, metadata or Connect API file on the page to import it.</p>
    </div>
  );
}
