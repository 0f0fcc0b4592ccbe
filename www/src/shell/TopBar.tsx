import logo from "../../logo.svg";
import { open } from "../intake/open.ts";
import { EarlierChip } from "../loads/entries.tsx";
import { ProjectBar, showsOverview } from "../project/entries.tsx";
import { SharingButtons } from "../sharing/slots.tsx";
import { files } from "../state/check.ts";
import { canRedo, canUndo, change, redo, undo } from "../state/shown.ts";
import { closeFile } from "../state/snapshot.ts";
import { Button } from "../ui/Button.tsx";
import { chooseFiles, pickFiles } from "../ui/files.ts";
import { fileSize } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";

function Batch() {
  const addFiles = () => pickFiles((picked) => open(picked, { add: true }));
  return (
    <div class="batch">
      <ul aria-label="Files in this check">
        {files.value.map((file, index) => (
          <li key={index} class="file-chip">
            <Icon name="file" />
            <span class="clip" title={file.name}>
              {file.name}
            </span>
            <span class="hint">{fileSize(file.size)}</span>
            <Button kind="quiet" icon="close" label={`Close ${file.name}`} onClick={() => change(closeFile(file))} />
          </li>
        ))}
        <EarlierChip />
      </ul>
      <Button kind="quiet" icon="plus" label="Add files to this batch" onClick={addFiles} />
    </div>
  );
}

/** The name, the files of the batch, and what applies to the whole page. */
export function TopBar() {
  const hasFiles = files.value.length > 0;
  return (
    <header class="top-bar">
      <span class="brand">
        <img src={logo} alt="" width="22" height="22" />
        Rowcall
      </span>
      <ProjectBar />
      {hasFiles && <Batch />}
      <span class="push" />
      {(canUndo.value || canRedo.value) && (
        <span class="history">
          <Button kind="quiet" icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
          <Button kind="quiet" icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
        </span>
      )}
      <SharingButtons />
      {(hasFiles || showsOverview.value) && (
        <Button icon="upload" onClick={chooseFiles}>
          Open
        </Button>
      )}
    </header>
  );
}
