/** Which sheet of a workbook, or which files of a zip, were read, and the way to choose others. */

import { useSignal } from "@preact/signals";
import type { Packing } from "../engine/types.ts";
import { contents } from "../state/check.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { change, snapshot } from "../state/shown.ts";
import { changeReading, readingOf } from "../state/snapshot.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { count, figure, list } from "../ui/format.ts";
import { Choice, Select } from "../ui/inputs.tsx";

/** More sheets than this are offered in a list, not as buttons. */
const MOST_BUTTONS = 5;

/** A workbook is searched for these only while no sheet is chosen, so they are remembered from then. */
const sheetsWithData = new WeakMap<File, string[]>();

interface Props {
  file: File;
  packing: Packing;
}

function Sheets({ file, packing: { sheet, sheets = [], otherSheets = [] } }: Props) {
  const wasChosen = readingOf(snapshot.value, file).sheet !== undefined;
  if (!wasChosen && sheet) sheetsWithData.set(file, [sheet, ...otherSheets]);
  const others = (sheetsWithData.get(file) ?? sheets).filter((name) => name !== sheet);
  const choose = (name: string) => change(changeReading({ sheet: name }, [file]));
  return (
    <li class="cluster">
      <span>
        Sheet <strong>{sheet}</strong> of {file.name}.{others.length > 0 && " Check another:"}
      </span>
      {others.length > MOST_BUTTONS ? (
        <Select
          label={`Another sheet of ${file.name}`}
          value=""
          options={[["", count(others.length, "other sheet")], ...others.map((name) => [name, name] as const)]}
          onChange={choose}
        />
      ) : (
        others.map((name) => (
          <Button key={name} label={`Check the sheet ${name}`} onClick={() => choose(name)}>
            {name}
          </Button>
        ))
      )}
      {!wasChosen && sheet && others.length > 0 && (
        <Button kind="quiet" onClick={() => choose(sheet)}>
          Only this sheet is needed
        </Button>
      )}
    </li>
  );
}

function MembersDialog({ file, members, read }: { file: File; members: string[]; read: string[] }) {
  const chosen = useSignal(new Set(read));
  function toggle(member: string, checked: boolean) {
    chosen.value = new Set(members.filter((other) => (other === member ? checked : chosen.value.has(other))));
  }
  function apply() {
    change(changeReading({ members: [...chosen.value] }, [file]));
    closeDialog();
  }
  const footer = (
    <Button kind="primary" disabled={chosen.value.size === 0} onClick={apply}>
      Check {count(chosen.value.size, "file")}
    </Button>
  );
  return (
    <Dialog title={`Files in ${file.name}`} onClose={closeDialog} footer={footer}>
      <fieldset class="members stack tight">
        <legend class="soft">The files that you choose are checked together, as one batch.</legend>
        {members.map((member) => (
          <Choice key={member} checked={chosen.value.has(member)} onChange={(checked) => toggle(member, checked)}>
            {member}
          </Choice>
        ))}
      </fieldset>
    </Dialog>
  );
}

function Members({ file, packing: { members = [], skippedMembers = [] } }: Props) {
  const { members: chosen = [] } = readingOf(snapshot.value, file);
  const read = members.filter((name) => (chosen.length > 0 ? chosen.includes(name) : !skippedMembers.includes(name)));
  const leftOut = members.filter((name) => !read.includes(name));
  const reason = chosen.length > 0 ? "Not chosen" : "Left out, as no table";
  return (
    <li class="cluster">
      <span>
        {leftOut.length > 0 ? `${figure(read.length)} of the` : "All"} {count(members.length, "file")} in {file.name}.
        {leftOut.length > 0 && ` ${reason}: ${list(leftOut, 3)}.`}
      </span>
      <Button
        label={`Choose files in ${file.name}`}
        onClick={() => showDialog(<MembersDialog file={file} members={members} read={read} />)}
      >
        Choose files
      </Button>
    </li>
  );
}

/** A line for each workbook, and for each zip that holds more than one file. */
export function Sources() {
  const lines = contents.value.flatMap(({ file, texts }, index) => {
    const packing = texts[0]?.packing;
    if (packing?.archive === "workbook") return <Sheets key={index} file={file} packing={packing} />;
    return packing?.members && packing.members.length > 1 ? <Members key={index} file={file} packing={packing} /> : [];
  });
  if (lines.length === 0) return null;
  return (
    <ul class="sources stack tight" aria-label="What was read">
      {lines}
    </ul>
  );
}
