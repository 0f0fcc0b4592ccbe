import { askExtras } from "../engine/extras.ts";
import type { Link, Stream } from "../engine/types.ts";
import { closeDialog, showDialog } from "../state/dialog.ts";
import { editStream, streamToKeep } from "../state/stream.ts";
import { useTask } from "../state/useTask.ts";
import { Button } from "../ui/Button.tsx";
import { CopyButton, Fold, TaskError } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { saveFile } from "../ui/files.ts";
import { Setting, TextInput } from "../ui/inputs.tsx";
import { report } from "../ui/refusal.ts";
import { StreamNote } from "../ui/StreamNote.tsx";
import { Columns, Departures, NamedValues, SettingsList } from "./Contents.tsx";
import { encode } from "./code.ts";
import { copyWith, IS_SINGLE_FILE } from "./copy.ts";
import { FRAGMENT } from "./state.ts";

/** Past this many characters, some mail and chat programs cut a link short. */
const SAFE_LENGTH = 2_000;

interface Made {
  link: Link;
  code: string;
}

async function make(of: Stream, signal?: AbortSignal): Promise<Made> {
  const link = await askExtras((extras) => extras.makeLink(JSON.stringify(of)), signal);
  return { link, code: await encode(JSON.stringify(link.stream)) };
}

/** The link itself. A page on a disk gives only the fragment, since its address would name the sender's folders. */
function LinkBox({ made, isCurrent }: { made: Made | undefined; isCurrent: boolean }) {
  const onDisk = location.protocol === "file:";
  const addressOf = ({ code }: Made) => `${onDisk ? "" : location.origin + location.pathname}${FRAGMENT}${code}`;
  const text = made ? addressOf(made) : "";
  // A click on a button may have just applied a new name, so the buttons make the link afresh.
  const makeNow = () => make(streamToKeep.value);
  const saveCopy = ({ link: { contents }, code }: Made) =>
    saveFile(contents.name ? `${contents.name}.rowcall.html` : "rowcall.html", copyWith(code));
  const cautions = [
    onDisk && "This page is a file, so send a copy of it. Or add this text to the address of any Rowcall.",
    /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && "This address works only on this computer.",
    text.length > SAFE_LENGTH && "Some mail and chat programs cut a link this long. If so, send the stream file.",
  ];
  return (
    <div class="handover stack tight">
      <div class="cluster">
        <input
          class="input mono"
          aria-label="Link"
          readOnly
          value={isCurrent ? text : ""}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={text} make={() => makeNow().then(addressOf)}>
          {onDisk ? "Copy the text" : "Copy the link"}
        </CopyButton>
        {IS_SINGLE_FILE && (
          <Button kind="primary" icon="download" onClick={() => makeNow().then(saveCopy, report)}>
            Save a copy with this stream
          </Button>
        )}
      </div>
      {cautions.some(Boolean) && <p class="hint">{cautions.filter(Boolean).join(" ")}</p>}
    </div>
  );
}

function ShareDialog() {
  const current = streamToKeep.value;
  const task = useTask(({ signal }) => make(current, signal), [current]);
  const shown = task.latest?.link;
  const rename = (name: string) => editStream({ name });
  return (
    <Dialog
      title="Share this stream"
      onClose={closeDialog}
      footer={!task.error && <LinkBox made={task.latest} isCurrent={!task.running} />}
    >
      <p class="soft">
        Whoever opens the link can drop a file and get the same check. The link holds what is listed here, and anyone
        who has it can read that. It holds no rows and no file names.
      </p>
      <Setting name="Name" hint="A name that Rowcall took from your file's is left out.">
        {(id) => <TextInput id={id} value={current.nameGuessed ? "" : (current.name ?? "")} onChange={rename} />}
      </Setting>
      <TaskError error={task.error} />
      {shown && (
        <div class="stack dimmable" aria-busy={task.running}>
          <StreamNote note={shown.contents.note} />
          <NamedValues contents={shown.contents} />
          <Departures contents={shown.contents} />
          <SettingsList contents={shown.contents} />
          <Columns contents={shown.contents} />
          <p class="hint">If the file has no header row, these names are values from it. Add one before sharing.</p>
          <Fold title="The exact contents">
            <pre class="value">{JSON.stringify(shown.stream, null, 2)}</pre>
          </Fold>
        </div>
      )}
    </Dialog>
  );
}

/** Shows what a link to the stream would hold, and the link. */
export function showShare(): void {
  showDialog(<ShareDialog />);
}
