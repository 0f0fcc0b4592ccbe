import { NamedValues } from "../../sharing/Contents.tsx";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { useTask } from "../../state/useTask.ts";
import { Button } from "../../ui/Button.tsx";
import { Callout, CopyButton, Fold, Table, TaskError } from "../../ui/blocks.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { saveFile } from "../../ui/files.ts";
import { count, figure } from "../../ui/format.ts";
import { report } from "../../ui/refusal.ts";
import { Departures } from "../overview/Notes.tsx";
import { step } from "../state/history.ts";
import type { Project, SharedProject } from "../types.ts";
import { projectFile, projectFileName } from "./DownloadDialog.tsx";
import { departuresOf, makeLink } from "./link.ts";

/** Past this many characters, some mail and chat programs cut a link short. */
const SAFE_LENGTH = 2_000;

function Handover({ project, address }: { project: Project; address: string | undefined }) {
  const save = () => projectFile(project).then((file) => saveFile(projectFileName(project), file), report);
  const cautions = [
    location.protocol === "file:" && "This page is a file, so add this text to the address of any Rowcall.",
    /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && "This address works only on this computer.",
    address &&
      address.length > SAFE_LENGTH &&
      "Some mail and chat programs cut a link this long. If so, send the file.",
  ].filter(Boolean);
  return (
    <div class="project-handover stack tight">
      <div class="cluster">
        {address && (
          <>
            <input
              class="input mono"
              aria-label="Link"
              readOnly
              value={address}
              onFocus={(event) => event.currentTarget.select()}
            />
            <CopyButton text={address}>Copy the link</CopyButton>
          </>
        )}
        <Button kind={address ? undefined : "primary"} icon="download" onClick={save}>
          Download the project file
        </Button>
      </div>
      {address && cautions.length > 0 && <p class="hint">{cautions.join(" ")}</p>}
    </div>
  );
}

function Contents({ shared }: { shared: SharedProject }) {
  const [first] = shared.streams;
  const values = shared.streams.flatMap(({ name, values }) =>
    values.map(([field, named]): [string, string[]] => [`${name}.${field}`, named]),
  );
  const relations = [...shared.links, ...shared.unions];
  return (
    <>
      {first && <NamedValues contents={{ ...first, values }} />}
      <Departures {...departuresOf(shared)} />
      <Table label="Streams" head={["Stream", "Files", "Columns", "Formulas"]}>
        {shared.streams.map(({ name, columns, formulas }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td>{shared.files[index]?.join(", ")}</td>
            <td>{figure(columns.length)}</td>
            <td>{figure(formulas.length)}</td>
          </tr>
        ))}
      </Table>
      <div>
        {relations.length > 0 && (
          <Fold title={`${count(shared.links.length, "link")} and ${count(shared.unions.length, "union")}`}>
            <ul class="soft">
              {relations.map((line, index) => (
                <li key={index}>{line}</li>
              ))}
            </ul>
          </Fold>
        )}
        <Fold title="The exact contents">
          <pre class="value">{JSON.stringify(shared.project, null, 2)}</pre>
        </Fold>
      </div>
    </>
  );
}

function ShareDialog() {
  const project = step.value?.project;
  const { value: link, error, running } = useTask(!!project && (() => makeLink(project)), [project]);
  const footer = project && !running && <Handover project={project} address={link?.address} />;
  return (
    <Dialog title="Share this project" onClose={closeDialog} footer={footer}>
      <p class="soft">
        Whoever opens the link can drop their folder and get the same checks. It holds the streams, the links and the
        names of the files, and anyone who has it can read those. It holds no rows.
      </p>
      <TaskError error={error} />
      {link && !link.address && (
        <Callout tone="info">
          <p>This project is too large for a link. Send the project file: dropped on Rowcall, it opens the same way.</p>
        </Callout>
      )}
      {link && <Contents shared={link.shared} />}
    </Dialog>
  );
}

/** Shows what a link to the project would hold, and the link. */
export function showShare(): void {
  showDialog(<ShareDialog />);
}
