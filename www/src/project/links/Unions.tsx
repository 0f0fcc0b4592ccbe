import { useSignal } from "@preact/signals";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { list } from "../../ui/format.ts";
import { Choice } from "../../ui/inputs.tsx";
import { Line, worstFirst } from "../Line.tsx";
import type { Filter } from "../overview/Overview.tsx";
import { type Checked, lastChecked } from "../state/check.ts";
import { edit } from "../state/history.ts";
import { showUnion } from "./UnionDialog.tsx";

function AddUnionDialog() {
  const names = lastChecked.value?.report.streams.map(({ name }) => name) ?? [];
  const chosen = useSignal<string[]>([]);
  function toggle(name: string, on: boolean) {
    chosen.value = names.filter((other) => (other === name ? on : chosen.value.includes(other)));
  }
  const add = async () => (await edit({ do: "add-union", streams: chosen.value })) && closeDialog();
  const footer = (
    <Button kind="primary" disabled={chosen.value.length < 2} onClick={add}>
      Add the union
    </Button>
  );
  return (
    <Dialog title="Add a union" onClose={closeDialog} footer={footer}>
      <fieldset class="stack tight project-form">
        <legend>Which streams go into one object?</legend>
        {names.map((name) => (
          <Choice key={name} checked={chosen.value.includes(name)} onChange={(on) => toggle(name, on)}>
            {name}
          </Choice>
        ))}
      </fieldset>
    </Dialog>
  );
}

/** A line for each set of streams whose keys must not meet. */
export function Unions({ checked: { report }, filter }: { checked: Checked; filter: Filter }) {
  const listed = worstFirst(report.unions).filter(([, { status, streams }]) => filter(status, ...streams));
  return (
    <section class="card part" aria-labelledby="unions-title">
      <div class="part-head cluster">
        <h2 id="unions-title">Unions</h2>
        {report.unions.length === 0 && <span class="hint part-hint">Do two sources of one object share keys?</span>}
        <span class="push" />
        <Button kind="quiet" icon="plus" onClick={() => showDialog(<AddUnionDialog />)}>
          Add a union
        </Button>
      </div>
      <ul>
        {listed.map(([index, { streams, status, headline, sharedKeys, fixed }]) => (
          <Line
            key={index}
            status={status}
            title={list(streams)}
            onOpen={() => showUnion(index)}
            data={{ "data-testid": "union", "data-shared-keys": sharedKeys ?? undefined }}
          >
            <p class="soft">{headline}</p>
            {fixed && fixed.headline !== headline && <p class="hint">With your fixes: {fixed.headline}</p>}
          </Line>
        ))}
      </ul>
    </section>
  );
}
