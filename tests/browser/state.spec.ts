/** The page's state under random sequences of what a user can do. It runs in Node, on the real engine. */

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "@playwright/test";
import { type Edit, Engine, type Field, type FileOptions, initSync, type Stream } from "../../pkg/engine/engine.js";
import * as state from "../../www/src/state/snapshot.ts";
import { Workspace } from "../../www/src/state/workspace.ts";

const SEQUENCES = 40;
const STEPS = 50;

/** Every cell holds this or is a flag or a date, so that a stored row would be noticed. */
const CELL = "4711";
const TABLES = {
  "orders.csv": ["order_id,amount,paid,day", `A${CELL},${CELL}.5,true,2026-03-14`, `B${CELL},${CELL},false,2026-03-15`],
  "more-orders.csv": ["order_id,amount,paid,day", `C${CELL},${CELL},true,2026-04-14`, `D${CELL},1,true,2026-04-15`],
  "stores.csv": ["store_id;city|area", `S${CELL};Graz${CELL}|x`, `T${CELL};Linz${CELL}|y`],
};
const LINKED: Stream = { version: 1, name: "Linked", primaryKey: "order_id", file: { encoding: "windows-1252" } };
const READINGS: FileOptions[] = [{ encoding: "shift_jis" }, { delimiter: "|" }, { delimiter: "," }, { headerRow: 1 }];

initSync({ module: readFileSync("pkg/engine/engine_bg.wasm") });
const engine = new Engine();

/** Picks items by a linear congruential generator, so that a seed always gives the same sequence. */
function picker(seed: number) {
  let random = seed;
  return <T>(items: readonly T[]): T => {
    random = (Math.imul(random, 1_664_525) + 1_013_904_223) >>> 0;
    const item = items[Math.floor((random / 2 ** 32) * items.length)];
    if (item === undefined) throw new Error("There is nothing to pick from.");
    return item;
  };
}

type Picker = ReturnType<typeof picker>;

function anyFile(pick: Picker): File {
  const [name, lines] = pick(Object.entries(TABLES));
  return new File([lines.join("\n")], name);
}

function anyEdit(pick: Picker, { fields = [] }: Stream): Edit {
  const labels = ["Key", "Key 2", "Code", "Zone"];
  const name = pick([...fields.map((field) => field.name), "order_id"]);
  const type = pick(["text", "number", "boolean", "currency", "date"] as const);
  const formula: Field = { name: pick(labels), type, formula: `formulaField['${name.replace(/\W+/g, "_")}__c']` };
  return pick<Edit>([
    { primaryKey: name },
    { recordModified: name },
    { engagement: name },
    { category: pick(["other", "engagement"] as const) },
    { column: { name, type } },
    { formula: { field: formula, asKey: pick([true, false]) } },
    { formula: { field: formula } },
    { formula: { previous: pick(labels), field: formula } },
    { removeFormula: pick(labels) },
  ]);
}

/** As the page does before each check. */
async function guess(workspace: Workspace): Promise<void> {
  const snapshot = workspace.snapshot.value;
  if (!snapshot.setup.needsGuess || snapshot.batch.files.length === 0) return;
  workspace.amend(state.takeGuess(await infer(snapshot.batch.files, state.guessBase(snapshot))));
}

function infer(files: File[], base: Stream): Promise<Stream> {
  return engine.infer(
    files.map((file) => ({ name: file.name, text: file })),
    base,
  );
}

const ACTIONS = [
  "open",
  "paste",
  "add",
  "close",
  "read",
  "edit",
  "edit",
  "edit",
  "cell",
  "earlier",
  "link",
  "reset",
] as const;
type Action = (typeof ACTIONS)[number];

/** The transition for an action, unless the page would not offer it or the engine refuses it. */
function transitionFor(action: Action, pick: Picker, { setup, batch }: state.Snapshot): state.Transition | undefined {
  const open = batch.files.length > 0 ? pick(batch.files) : undefined;
  switch (action) {
    case "open":
      return state.openFiles([anyFile(pick)]);
    case "paste":
      return state.openFiles([anyFile(pick)], { reading: state.PLAIN_TEXT });
    case "add":
      return open && state.addFiles([anyFile(pick)]);
    case "close":
      return open && state.closeFile(open);
    case "read":
      return open && state.changeReading(pick(READINGS), [open]);
    case "cell": {
      const edit = { row: 2, offset: 0, before: CELL, after: `${CELL}0`, changes: [] };
      return open && state.setEdits(new Map([...batch.edits, [open, [[edit]]]]));
    }
    case "earlier":
      return open && state.setEarlierLoad({ files: [anyFile(pick)], kind: "sent" });
    case "link":
      return state.inOneStep(state.openFiles([]), state.openStream(LINKED));
    case "reset":
      return state.discardStream;
    case "edit":
      try {
        return state.takeEdit(engine.edit(setup.stream, anyEdit(pick, setup.stream), []).stream);
      } catch (error) {
        expect(error).toHaveProperty("name", "SetupError");
        return undefined;
      }
  }
}

async function expectConsistent(snapshot: state.Snapshot): Promise<void> {
  const { setup, batch, check } = snapshot;
  expect([...batch.readings.keys(), ...batch.edits.keys()].filter((file) => !batch.files.includes(file))).toEqual([]);
  if (check.earlier) expect([batch.files.length > 0, setup.standing !== "guessed"]).toEqual([true, true]);
  expect(JSON.stringify(state.toStored(snapshot) ?? "")).not.toContain(CELL);
  // Some calls to the engine refuse a setting that is present but undefined.
  expect(Object.entries(setup.stream).filter(([, value]) => value === undefined)).toEqual([]);
  // Whatever was done to it, the stream can be saved as soon as it has a key.
  if (setup.stream.primaryKey) engine.writeStream(state.streamAsRead(snapshot));
  if (setup.standing === "guessed" && batch.files.length > 0) {
    const { file } = state.streamAsRead(snapshot);
    expect(setup.stream).toEqual({ ...(await infer(batch.files, { version: 1, file })), file: undefined });
  }
}

function expectLifetimes(action: Action, before: state.Snapshot, after: state.Snapshot): void {
  const changesStream = action === "edit" || action === "link" || action === "reset";
  if (before.setup.standing === "settled" && !changesStream) expect(after.setup.stream).toBe(before.setup.stream);
  if (before.setup.standing === "edited" && !changesStream) {
    const now = new Map(after.setup.stream.fields?.map((field) => [field.name, field]));
    for (const field of before.setup.stream.fields ?? []) expect(now.get(field.name) ?? field).toEqual(field);
  }
  // What the stream expects of files comes only from a link here, never from a choice about one file.
  expect([undefined, LINKED.file]).toContainEqual(after.setup.stream.file);

  for (const [file, edits] of action === "cell" ? [] : before.batch.edits) {
    const isReadAlike = isDeepStrictEqual(state.readingOf(before, file), state.readingOf(after, file));
    if (after.batch.files.includes(file) && isReadAlike) expect(after.batch.edits.get(file)).toBe(edits);
    else expect(after.batch.edits.has(file)).toBe(false);
  }

  const arrived = after.batch.files.filter((file) => !before.batch.files.includes(file));
  for (const file of arrived) {
    const awaited = before.batch.awaited.find(({ name }) => name === file.name);
    const expected = action === "paste" ? undefined : (awaited?.reading.encoding ?? after.setup.stream.file?.encoding);
    expect(state.readingOf(after, file).encoding).toBe(expected);
  }
  if (["open", "paste", "link", "reset"].includes(action)) expect(after.check.earlier).toBeUndefined();
}

function reload(before: state.Snapshot): Workspace {
  const stored = state.toStored(before);
  const reloaded = new Workspace((empty) => (stored ? state.fromStored(JSON.parse(JSON.stringify(stored))) : empty));
  const { setup, batch, check } = reloaded.snapshot.value;
  expect(setup).toEqual(
    before.setup.standing === "guessed" ? state.EMPTY.setup : { ...before.setup, beforeReread: undefined },
  );
  expect([batch.files, check.earlier]).toEqual([[], undefined]);
  return reloaded;
}

test("each kind of state keeps its own lifetime through random sequences", async () => {
  const met = new Set<string>();
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    await test.step(`seed ${seed}`, async () => {
      const pick = picker(seed * 7_919);
      let workspace = new Workspace();
      for (let step = 0; step < STEPS; step++) {
        const before = workspace.snapshot.value;
        const action = pick([...ACTIONS, "undo", "reload"] as const);
        if (action === "reload") workspace = reload(before);
        else if (action === "undo") workspace.undo();
        else {
          const transition = transitionFor(action, pick, before);
          if (!transition) continue;
          workspace.change(transition);
          await guess(workspace);
          const after = workspace.snapshot.value;
          expectLifetimes(action, before, after);
          met.add(`${action} ${before.setup.standing}`);

          workspace.undo();
          expect(workspace.snapshot.value).toBe(before === state.EMPTY ? after : before);
          workspace.redo();
          expect(workspace.snapshot.value).toBe(after);
        }
        await expectConsistent(workspace.snapshot.value);
      }
    });
  }
  expect(met.size, "every action was tried on every standing").toBe(new Set(ACTIONS).size * 3);
});
