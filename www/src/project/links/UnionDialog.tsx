import { useSignal } from "@preact/signals";
import { STATUSES } from "../../rows/outcomes.ts";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { figure, list } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Setting, TextInput } from "../../ui/inputs.tsx";
import { checked, lastChecked } from "../state/check.ts";
import { announce, edit } from "../state/history.ts";
import { askProject } from "../state/worker.ts";
import type { UnionReport } from "../types.ts";
import { PagedGrid, textLane } from "./PagedGrid.tsx";

interface Props {
  index: number;
  union: UnionReport;
}

/** Each shared key, with its row from each stream. */
function SharedKeys({ index, union: { streams, sharedKeys } }: Props) {
  async function fetch(start: number, count: number) {
    const { columns, listed, keys } = await askProject((extras) => extras.sharedKeys(index, !sharedKeys, start, count));
    const numbers = streams.map((stream, side) =>
      textLane(`Row in ${stream}`, keys, ({ rows }) => (rows[side] ? figure(rows[side].verdict.row) : ""), "numeric"),
    );
    // The streams take turns, so that the first fields of each are in view together.
    const values = columns
      .flatMap((own, side) =>
        [...own.entries()].filter(([, { isKey }]) => !isKey).map(([at, column], turn) => ({ side, at, column, turn })),
      )
      .sort((a, b) => a.turn - b.turn)
      .map(({ side, at, column }) =>
        textLane(`${streams[side]}.${column.name}`, keys, ({ rows }) => rows[side]?.cells[at] ?? ""),
      );
    return { listed, rows: keys, lanes: [textLane("Key", keys, ({ key }) => key), ...values, ...numbers], pinned: 1 };
  }
  return <PagedGrid label="Shared keys" fetch={fetch} />;
}

function Prefixes({ index, union }: Props) {
  const prefixes = useSignal(union.prefixes);
  async function apply() {
    const isDone = await edit({ do: "prefix-keys", union: index, prefixes: prefixes.value });
    if (isDone) announce("The keys and their links now use formula fields. The set-up sheets list them for Data 360.");
  }
  return (
    <div class="link-fixes">
      <div class="stack">
        <div class="fix-head">
          <div>
            <h3>Give each source's key a prefix</h3>
            <p class="soft">
              Each key becomes a formula field, and so does every field that links to it. An empty prefix leaves that
              stream as it is.
            </p>
          </div>
          <Button icon="wand" label="Apply the prefixes" disabled={!checked.value} onClick={apply}>
            Apply
          </Button>
        </div>
        <div class="prefixes">
          {union.streams.map((stream, side) => (
            <Setting key={stream} name={stream}>
              {(id) => (
                <TextInput
                  id={id}
                  mono
                  value={prefixes.value[side] ?? ""}
                  onChange={(prefix) => (prefixes.value = prefixes.value.with(side, prefix))}
                />
              )}
            </Setting>
          ))}
        </div>
      </div>
    </div>
  );
}

function UnionDialog({ index }: { index: number }) {
  const union = lastChecked.value?.report.unions[index];
  if (!union) return null;
  const { streams, status, headline, sharedKeys, fixed } = union;
  async function remove() {
    closeDialog();
    if (await edit({ do: "remove-union", union: index })) announce(`The union of ${list(streams)} was removed.`);
  }
  const footer = <Button onClick={remove}>Remove the union</Button>;
  return (
    <Dialog title={`Union of ${list(streams)}`} onClose={closeDialog} footer={footer} wide>
      <div class="findings stack dimmable" aria-busy={!checked.value}>
        <div class="stack tight">
          <h3 class="outcome" data-tone={STATUSES[status].tone}>
            <Icon name={STATUSES[status].icon} />
            {headline}
          </h3>
          {fixed && fixed.headline !== headline && <p class="soft">With your fixes: {fixed.headline}</p>}
          <p class="hint">Rowcall compares the keys only. It models neither key qualifiers nor identity resolution.</p>
        </div>
        {!!(sharedKeys || fixed?.sharedKeys) && (
          <>
            <Prefixes index={index} union={union} />
            {checked.value && <SharedKeys index={index} union={union} />}
          </>
        )}
      </div>
    </Dialog>
  );
}

/** Opens the union at a place in the project. */
export function showUnion(index: number): void {
  showDialog(<UnionDialog index={index} />);
}
