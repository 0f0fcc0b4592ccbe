/** Edits by hand. They lie over the open files, which are never changed, and they are never stored or shared. */

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { ask } from "../engine/engine.ts";
import type { EditedRows, Engine, Filter, GridRow, RowChange, RowEdit, RowPlace, TextFile } from "../engine/types.ts";
import { measure } from "../engine/unpack.ts";
import { contents, lastResult, reportIfChanged, result } from "./check.ts";
import { change, shown, snapshot } from "./shown.ts";
import { type Edits, isReadAlike, setEdits, streamAsRead, withEdits } from "./snapshot.ts";
import { showRefusedEdit } from "./stream.ts";

/** The texts of the open files, each with its edits. A `RowPlace` counts its file in this list. */
const texts = computed(() => contents.value.flatMap(({ file, texts }) => withEdits(snapshot.value, file, texts)));

/** Those texts, in which a row can be found even if their check has yet to reach it. */
async function measuredTexts(): Promise<TextFile[]> {
  const files = texts.value;
  await measure(files);
  return files;
}

/** Every edited row, with the name and the place of its file. */
export const editedRows = computed(() =>
  texts.value.flatMap(({ name, edits = [] }, file) => edits.map((edit) => ({ name, file, edit }))),
);

/** How many edits the engine has yet to answer. Until it has, the result on the page is about to be replaced. */
export const pendingEdits = signal(0);

/** The rows that the latest edits changed, each checked on its own, to show until the whole check has caught up. */
const previews = signal<{ edits: Edits; rows: GridRow[] } | undefined>(undefined);

/** The rows that the latest edits changed, the newest first. There are none after an undo. */
export const previewedRows = computed(() =>
  previews.value?.edits === snapshot.value.batch.edits ? previews.value.rows : [],
);

export const samePlace = (a: RowPlace, b: RowPlace) => a.file === b.file && a.row === b.row;

function store(edits: RowEdit[][]): void {
  const remaining = edits.values();
  const byFile = contents.value.map(
    ({ file, texts }) => [file, texts.map(() => remaining.next().value ?? [])] as const,
  );
  change(setEdits(new Map(byFile)));
}

const STILL_CHECKING = "The check is still running. Try again when it has finished.";

let queue = Promise.resolve();

/** Edits run one at a time, since each builds on the last. One whose files have changed meanwhile is dropped. */
function enqueue(edit: (engine: Remote<Engine>, files: TextFile[]) => Promise<EditedRows>): Promise<boolean> {
  const [workspace, { readings }] = [shown.value, snapshot.value.batch];
  async function run(): Promise<boolean> {
    const before = snapshot.value.batch;
    if (shown.value !== workspace || before.readings !== readings) return false;
    // The rows on show may still be those from before a change of reading, and are then no longer where they were.
    const listed = lastResult.value?.snapshot;
    if (!listed || !before.files.every((file) => isReadAlike(listed, snapshot.value, file)))
      throw new Error(STILL_CHECKING);
    const files = await measuredTexts();
    const { edits, rows } = await ask((engine) => edit(engine, files));
    if (shown.value !== workspace || snapshot.value.batch !== before) return false;
    const waiting = lastResult.value?.snapshot.batch.edits === before.edits ? [] : previewedRows.value;
    batch(() => {
      store(edits);
      previews.value = { edits: snapshot.value.batch.edits, rows: [...rows, ...waiting] };
    });
    return true;
  }
  function refuse(error: unknown): boolean {
    reportIfChanged(error);
    showRefusedEdit(error);
    return false;
  }
  pendingEdits.value++;
  const made = queue.then(run).catch(refuse);
  queue = made.then(() => void pendingEdits.value--);
  return made;
}

/** The finished check, for an edit that picks its rows from it. */
function finishedCheck() {
  if (!result.value) throw new Error(STILL_CHECKING);
  return result.value;
}

/** Changes some rows, all or none. Says whether it did. */
export function editRows(changes: { place: RowPlace; change: RowChange }[]): Promise<boolean> {
  const version = lastResult.value?.version ?? "original";
  return enqueue((engine, files) => engine.editRows(files, streamAsRead(snapshot.value), version, changes));
}

/** Replaces one value of a column in all the rows that pass `filter`. */
export function replaceValue(filter: Filter, column: string, from: string, to: string): Promise<boolean> {
  return enqueue((engine) => engine.replaceValue({ version: finishedCheck().version, filter, column, from, to }));
}

/** Leaves out the other rows that have this row's key. */
export function keepOnly(group: number, kept: RowPlace): Promise<boolean> {
  return enqueue((engine) => engine.keepOnly(finishedCheck().version, group, kept));
}

/** A row's whole line, as it now is. */
export async function lineText(place: RowPlace): Promise<string> {
  const [stream, files] = [streamAsRead(snapshot.value), await measuredTexts()];
  return ask((engine) => engine.lineText(files, stream, place));
}

/** Gives one row back its own text, or with no place all of them. */
export function takeBack(place?: Pick<RowPlace, "file" | "row">): void {
  const stays = (file: number, { row }: RowEdit) => place !== undefined && (file !== place.file || row !== place.row);
  store(texts.value.map(({ edits = [] }, file) => edits.filter((edit) => stays(file, edit))));
}
