import { type Signal, useSignal } from "@preact/signals";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { type Option, Select, Setting } from "../../ui/inputs.tsx";
import { lastChecked } from "../state/check.ts";
import { edit } from "../state/history.ts";
import type { LinkEnd } from "../types.ts";

const UNCHOSEN: LinkEnd = { stream: "", field: "" };

function optionsFor(prompt: string, items: { name: string }[]): Option<string>[] {
  return [["", prompt], ...items.map(({ name }) => [name, name] as const)];
}

/** With `startsOnKey`, choosing a stream also chooses its key. */
function EndChoice({ legend, end, startsOnKey }: { legend: string; end: Signal<LinkEnd>; startsOnKey?: boolean }) {
  const streams = lastChecked.value?.report.streams ?? [];
  const columnsOf = (stream: string) => streams.find(({ name }) => name === stream)?.columns ?? [];
  const { stream, field } = end.value;
  function chooseStream(stream: string) {
    end.value = { stream, field: columnsOf(stream).find(({ isKey }) => isKey && startsOnKey)?.name ?? "" };
  }
  return (
    <fieldset class="stack project-form">
      <legend>{legend}</legend>
      <Setting name="Stream">
        {(id) => (
          <Select id={id} value={stream} options={optionsFor("Choose a stream", streams)} onChange={chooseStream} />
        )}
      </Setting>
      <Setting name="Field">
        {(id) => (
          <Select
            id={id}
            value={field}
            options={optionsFor("Choose a field", columnsOf(stream))}
            onChange={(field) => (end.value = { stream, field })}
          />
        )}
      </Setting>
    </fieldset>
  );
}

function AddLinkDialog() {
  const [from, to] = [useSignal(UNCHOSEN), useSignal(UNCHOSEN)];
  const add = async () => (await edit({ do: "add-link", from: from.value, to: to.value })) && closeDialog();
  const footer = (
    <Button kind="primary" disabled={!from.value.field || !to.value.field} onClick={add}>
      Add the link
    </Button>
  );
  return (
    <Dialog title="Add a link" onClose={closeDialog} footer={footer}>
      <EndChoice legend="Each value of" end={from} />
      <EndChoice legend="Must be found in" end={to} startsOnKey />
    </Dialog>
  );
}

export function showAddLink(): void {
  showDialog(<AddLinkDialog />);
}
