import { useSignal } from "@preact/signals";
import { askExtras } from "../engine/extras.ts";
import type { Assumptions, Calibration, Job, Standing } from "../engine/types.ts";
import { closeDialog } from "../state/dialog.ts";
import { reference } from "../state/reference.ts";
import { editStream, stream } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Fold, Progress, Table, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { saveFile } from "../ui/files.ts";
import { Tag, type Tone } from "../ui/marks.tsx";
import { FileZone, Queries } from "./parts.tsx";
import { PasteResult, resultTexts } from "./results.tsx";

/** From the most to the least in need of a look. */
const STANDINGS: Record<Standing, { name: string; tone: Tone }> = {
  differs: { name: "Did not hold", tone: "bad" },
  switched: { name: "Needs a switch", tone: "warn" },
  "not-shown": { name: "Not shown", tone: "plain" },
  held: { name: "Held", tone: "good" },
};

async function calibrate(exports: File[], job: Required<Job>): Promise<Calibration> {
  const texts = await resultTexts(exports, job);
  return askExtras((extras) => extras.calibrate(texts), job.signal);
}

function Calibrated({ calibration }: { calibration: Calibration }) {
  const { headline, notes, switches, readings, summary } = calibration;
  const own: Record<string, string> = { ...reference.value?.assumptions, ...stream.value.assume };
  const answers: Assumptions = Object.fromEntries(switches.map(({ name, value }) => [name, value]));
  const isSet = switches.every(({ name, value }) => own[name] === value);
  const sorted = Object.keys(STANDINGS).flatMap((key) => readings.filter(({ standing }) => standing === key));
  return (
    <section class="outcome stack wrapping" aria-label="The calibration">
      <Callout tone={readings.every(({ standing }) => standing === "held") ? "good" : "warn"} alert>
        <h3>{headline}</h3>
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </Callout>
      <div class="cluster">
        <Button
          kind="primary"
          icon={isSet ? "check" : undefined}
          disabled={isSet}
          onClick={() => editStream({ assume: { ...stream.value.assume, ...answers } })}
        >
          {isSet ? "The stream has your org's answers" : "Set the stream to your org's answers"}
        </Button>
        <Button icon="download" onClick={() => saveFile("rowcall-calibration.md", new Blob([summary]))}>
          Download the summary
        </Button>
        <span class="hint">It holds no business data, so you can share it.</span>
      </div>
      <Table label="Assumptions" head={["Result", "Rowcall assumes", "Expected", "Seen"]}>
        {sorted.map(({ id, standing, claim, expected, seen }) => (
          <tr key={id}>
            <td>
              <Tag tone={STANDINGS[standing].tone}>{STANDINGS[standing].name}</Tag>
            </td>
            <td class="prose">{claim}</td>
            <td class="prose soft">{expected}</td>
            <td class="prose soft">{seen}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

/** Hands out the calibration kit, and reads its exports back. */
export function CalibrationDialog() {
  const exports = useSignal<File[]>([]);
  const kit = useTask(({ signal }) => askExtras((extras) => extras.kit(), signal), []);
  const task = useTask(exports.value.length > 0 && ((job) => calibrate(exports.value, job)), [exports.value]);

  /** The two exports may come one at a time, and a file that comes again replaces itself. */
  function take(picked: File[]) {
    const isClosing = picked.every((file) => exports.value.includes(file));
    const others = exports.value.filter(({ name }) => !picked.some((file) => file.name === name));
    exports.value = isClosing ? picked : [...others, ...picked];
  }

  return (
    <Dialog wide title="Calibration kit" onClose={closeDialog}>
      <p class="soft">
        Many of Rowcall's rules are assumed. These made-up rows put them to your own org. The kit has been tried only
        against simulated exports.
      </p>
      {kit.running && <Progress label="Loading…" done={0} />}
      {kit.value && (
        <>
          <div class="cluster">
            {kit.value.files.map(({ name, text }) => (
              <Button key={name} icon="download" onClick={() => saveFile(name, new Blob([text]))}>
                {name}
              </Button>
            ))}
          </div>
          <ol class="steps">
            {kit.value.steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <div>
            <Fold title="Set-up">
              <Table label="Set-up" head={["Setting or field", "Value"]}>
                {kit.value.setup.map(([label, value]) => (
                  <tr key={label}>
                    <th scope="row">{label}</th>
                    <td>{value}</td>
                  </tr>
                ))}
              </Table>
            </Fold>
            <Fold title="Queries">
              <Queries queries={kit.value.queries} />
            </Fold>
          </div>
        </>
      )}
      <FileZone title="Drop both exports here" action="Choose the exports" files={exports.value} onFiles={take} />
      <PasteResult onFile={(file) => take([file])} />
      <TaskError error={kit.error ?? task.error} />
      {task.running && <Progress label="Reading…" done={task.progress} />}
      {task.value && <Calibrated calibration={task.value} />}
    </Dialog>
  );
}
