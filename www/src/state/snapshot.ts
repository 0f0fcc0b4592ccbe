/**
 * All that the user has given for one stream, and each way in which it can change. These are plain values and pure
 * functions. The three parts of a snapshot have three lifetimes:
 *
 * - `setup` is the rules. It outlives the files, and changes only when the user asks.
 * - `batch` is the open files, how each is read, and its edits by hand. Both go when the file does.
 * - `check` is what applies to these files under this stream, and goes when either is replaced.
 */

import type { FileOptions, RowEdit, Stream, TextFile } from "../engine/types.ts";

/**
 * How far the stream is the user's own.
 *
 * - `guessed`: Rowcall's guess from the open files. It is made again whenever they change.
 * - `edited`: such a guess that the user has changed. It follows those files' columns if they are read another way.
 * - `settled`: loaded, shared, saved, or carried over to other files. It is never guessed again.
 */
export type Standing = "guessed" | "edited" | "settled";

export interface Setup {
  stream: Stream;
  standing: Standing;
  /** Whether the files must be sampled for guesses before they are checked. */
  needsGuess: boolean;
  /** An edited stream as it was before its files were read another way, so that going back loses no setting. */
  beforeReread?: Stream;
  /** The id of the saved stream that it is, or was before it was edited. */
  savedAs?: string;
}

/** A file's own options, over those that the stream expects. A key that is present but undefined means automatic. */
export type Reading = FileOptions & { [MADE_BY_PAGE]?: true };

/** Marks pasted rows and the sample. As a symbol, it is left out of the options that the engine gets. */
const MADE_BY_PAGE = Symbol();

/** A file that was open before a reload. It is known again by its name and size. */
export interface AwaitedFile {
  name: string;
  size: number;
  reading: Reading;
}

/** For each file that has any, the edits by hand to each of its texts. */
export type Edits = ReadonlyMap<File, RowEdit[][]>;

export interface Batch {
  files: File[];
  readings: ReadonlyMap<File, Reading>;
  edits: Edits;
  awaited: AwaitedFile[];
}

/** What the lake object already holds: files as they were `sent`, or the `source` of a ready file that was. */
export interface EarlierLoad {
  files: File[];
  kind: "sent" | "source";
}

export interface CheckOptions {
  earlier?: EarlierLoad;
  /** The earlier load that a reload or the next files closed, until the user has answered. A reload leaves only names. */
  closedEarlier?: { names: string[]; load?: EarlierLoad };
  /** Whether the user chose this stream for these files, so that it is used even if their columns differ. */
  confirmed: boolean;
}

export interface Snapshot {
  setup: Setup;
  batch: Batch;
  check: CheckOptions;
}

/** A change, as `Workspace.change` takes it. */
export type Transition = (snapshot: Snapshot) => Snapshot;

export const EMPTY: Snapshot = {
  setup: { stream: { version: 1 }, standing: "guessed", needsGuess: true },
  batch: { files: [], readings: new Map(), edits: new Map(), awaited: [] },
  check: { confirmed: false },
};

/** For text that the page itself made, which is UTF-8 whatever the stream expects of its files. */
export const PLAIN_TEXT: Reading = {
  [MADE_BY_PAGE]: true,
  encoding: undefined,
  delimiter: undefined,
  headerRow: undefined,
  sheet: undefined,
  members: [],
};

/** How one of the open files is read. */
export function readingOf({ setup, batch }: Snapshot, file: File): FileOptions {
  return { ...setup.stream.file, ...batch.readings.get(file) };
}

/** The stream with the options that all the open files are read with. This is what is checked. */
export function streamAsRead(snapshot: Snapshot): Stream {
  const { setup, batch } = snapshot;
  const [first, ...others] = batch.files.map((file) => readingOf(snapshot, file));
  if (!first) return setup.stream;
  const isShared = ([option, value]: [string, unknown]) =>
    others.every((other) => JSON.stringify(other[option as keyof FileOptions]) === JSON.stringify(value));
  return { ...setup.stream, file: Object.fromEntries(Object.entries(first).filter(isShared)) };
}

/** The stream to save or share, which expects files like the open ones. Pasted rows say nothing of those. */
export function streamForFiles(snapshot: Snapshot): Stream {
  return streamAsRead({ ...snapshot, batch: { ...snapshot.batch, files: filesOnDisk(snapshot.batch) } });
}

function filesOnDisk({ files, readings }: Batch): File[] {
  return files.filter((file) => !readings.get(file)?.[MADE_BY_PAGE]);
}

/** The set-up to use for the next files: a pure guess is discarded, and an edited one is settled. */
function forNextFiles(setup: Setup): Setup {
  if (setup.standing === "guessed") return EMPTY.setup;
  const hasColumns = setup.stream.fields?.some((field) => field.formula === undefined);
  return hasColumns ? { ...setup, standing: "settled", needsGuess: false } : setup;
}

/** The set-up once the same batch has gained or lost a file. */
function afterBatchChange(setup: Setup): Setup {
  return setup.standing === "guessed" ? { ...setup, needsGuess: true } : setup;
}

function markEdited(setup: Setup): Setup {
  return setup.standing === "guessed" ? { ...setup, standing: "edited" } : setup;
}

function closeEarlier({ earlier, closedEarlier }: CheckOptions): CheckOptions["closedEarlier"] {
  return earlier ? { names: earlier.files.map(({ name }) => name), load: earlier } : closedEarlier;
}

interface OpenOptions {
  /** How to read the files, where that is known already. */
  reading?: Reading;
  /** Whether they are the open files again, corrected, so that the earlier load still applies. */
  corrected?: boolean;
}

/** Replaces the batch. */
export function openFiles(files: File[], { reading, corrected }: OpenOptions = {}): Transition {
  return ({ setup, batch, check }) => {
    const awaited = files.map((file) =>
      batch.awaited.find(({ name, size }) => name === file.name && size === file.size),
    );
    const resumes = files.length > 0 && files.length === batch.awaited.length && awaited.every(Boolean);
    const readings = new Map(files.map((file, index) => [file, reading ?? awaited[index]?.reading ?? {}]));
    return {
      setup: resumes ? setup : forNextFiles(setup),
      batch: { ...EMPTY.batch, files, readings },
      check:
        corrected && check.earlier
          ? { ...check, confirmed: false }
          : { closedEarlier: files.length > 0 ? closeEarlier(check) : undefined, confirmed: false },
    };
  };
}

/** Adds files to the batch. They take its delimiter and header row, since one check has one of each. */
export function addFiles(added: File[]): Transition {
  return (snapshot) => {
    const { setup, batch, check } = snapshot;
    const [first] = batch.files;
    if (!first) return openFiles(added)(snapshot);
    const layout = layoutOf(batch.readings.get(first) ?? {});
    const readings = new Map([...added.map((file) => [file, layout] as const), ...batch.readings]);
    return {
      setup: afterBatchChange(setup),
      batch: { ...batch, files: [...new Set([...batch.files, ...added])], readings },
      check: { ...check, confirmed: false },
    };
  };
}

/** Takes a file out of the batch. */
export function closeFile(closed: File): Transition {
  return (snapshot) => {
    const { setup, batch, check } = snapshot;
    const files = batch.files.filter((file) => file !== closed);
    if (files.length === 0) return openFiles([])(snapshot);
    const readings = new Map([...batch.readings].filter(([file]) => file !== closed));
    return { setup: afterBatchChange(setup), batch: { ...batch, files, readings }, check };
  };
}

function layoutOf(reading: Reading): Reading {
  return Object.fromEntries(Object.entries(reading).filter(([key]) => key === "delimiter" || key === "headerRow"));
}

/** Changes how some of the open files are read, or all of them. A delimiter or a header row always applies to all. */
export function changeReading(change: Reading, only?: File[]): Transition {
  return (snapshot) => {
    const { setup, batch, check } = snapshot;
    const changed = (file: File) => ({
      ...batch.readings.get(file),
      ...(only && !only.includes(file) ? layoutOf(change) : change),
    });
    const reread = { ...batch, readings: new Map(batch.files.map((file) => [file, changed(file)])) };
    // Another sheet, or other members of a zip, are other rows: as if another file had been opened.
    if ("sheet" in change || "members" in change)
      return { setup: forNextFiles(setup), batch: reread, check: EMPTY.check };
    if (setup.standing === "settled") return { setup, batch: reread, check };
    const beforeReread = setup.standing === "edited" ? (setup.beforeReread ?? setup.stream) : undefined;
    return { setup: { ...setup, needsGuess: true, beforeReread }, batch: reread, check };
  };
}

/** Replaces the stream with its edited copy. A guessed stream thereby becomes the user's own. */
export function takeEdit(stream: Stream): Transition {
  return (snapshot) => ({ ...snapshot, setup: { ...markEdited(snapshot.setup), stream, beforeReread: undefined } });
}

/** What a guess starts from: the options to read the files with, and whatever the user has set. */
export function guessBase(snapshot: Snapshot): Stream {
  const stream = streamAsRead(snapshot);
  const { standing, beforeReread = stream } = snapshot.setup;
  return { ...(standing === "guessed" ? EMPTY.setup.stream : beforeReread), file: stream.file };
}

/** Replaces the stream with the guess that was made from `guessBase`, without the files' own reading options. */
export function takeGuess({ file: _reading, ...rules }: Stream): Transition {
  return (snapshot) => {
    const { setup } = snapshot;
    if (!setup.needsGuess) return snapshot;
    const { file } = setup.stream;
    return { ...snapshot, setup: { ...setup, stream: file ? { ...rules, file } : rules, needsGuess: false } };
  };
}

/** Replaces the stream with one from a file, a link, a definition or the saved streams. */
export function openStream(stream: Stream, savedAs?: string): Transition {
  return ({ batch, check }) => ({
    setup: { stream, standing: "settled", needsGuess: false, savedAs },
    batch,
    // After a reload a link's stream is opened again, and the user has yet to hear of the earlier load.
    check: {
      confirmed: batch.files.length > 0,
      closedEarlier: batch.awaited.length > 0 ? check.closedEarlier : undefined,
    },
  });
}

/** Discards the stream, so that one is guessed from the files. */
export const discardStream: Transition = ({ batch }) => ({ ...EMPTY, batch: { ...batch, awaited: [] } });

/** Keeps a guessed stream for the next files, without changing it. */
export const keepStream: Transition = (snapshot) => ({ ...snapshot, setup: markEdited(snapshot.setup) });

/** Notes that the stream is the saved one with this id. */
export function markSaved(savedAs: string): Transition {
  return (snapshot) => ({ ...snapshot, setup: { ...snapshot.setup, standing: "settled", needsGuess: false, savedAs } });
}

/** Goes on with the stream although the files' columns are another table's. */
export const confirmStream: Transition = (snapshot) => ({ ...snapshot, check: { ...snapshot.check, confirmed: true } });

/** Sets or clears the earlier load. Both loads must meet one stream, so a guessed one is kept from here on. */
export function setEarlierLoad(earlier: EarlierLoad | undefined): Transition {
  return (snapshot) => {
    if (snapshot.batch.files.length === 0) return snapshot;
    return {
      ...(earlier ? keepStream(snapshot) : snapshot),
      check: { ...snapshot.check, earlier, closedEarlier: undefined },
    };
  };
}

/** Replaces all the edits by hand. */
export function setEdits(edits: Edits): Transition {
  const filled = [...edits].filter(([, texts]) => texts.some((rows) => rows.length > 0));
  return (snapshot) => ({ ...snapshot, batch: { ...snapshot.batch, edits: new Map(filled) } });
}

/** A file's texts with their edits laid over them. */
export function withEdits({ batch }: Snapshot, file: File, texts: TextFile[]): TextFile[] {
  const edits = batch.edits.get(file);
  return edits ? texts.map((text, index) => ({ ...text, edits: edits[index] ?? [] })) : texts;
}

/** Whether a file is read in the same way in two snapshots. */
export function isReadAlike(a: Snapshot, b: Snapshot, file: File): boolean {
  const [inA, inB] = [a, b].map((snapshot) => {
    const { encoding, delimiter, headerRow, sheet, members = [] } = readingOf(snapshot, file);
    return JSON.stringify([encoding, delimiter, headerRow, sheet, members]);
  });
  return inA === inB;
}

/** Edits find their rows by position, so they hold only while their file is open and is read in the same way. */
function fateOfEdits(before: Snapshot, after: Snapshot, file: File): "kept" | "closed" | "reread" {
  if (!after.batch.files.includes(file)) return "closed";
  return isReadAlike(before, after, file) ? "kept" : "reread";
}

/** How many edited rows a change would lose, because their file is closed or is read another way. */
export function editsLost(before: Snapshot, after: Snapshot): { closed: number; reread: number } {
  const rows = { kept: 0, closed: 0, reread: 0 };
  for (const [file, texts] of before.batch.edits) rows[fateOfEdits(before, after, file)] += texts.flat().length;
  return rows;
}

/** `after` without the edits that no longer hold. `Workspace` passes every change through this. */
export function withoutLostEdits(before: Snapshot, after: Snapshot): Snapshot {
  const holds = ([file]: [File, unknown]) =>
    !before.batch.edits.has(file) || fateOfEdits(before, after, file) === "kept";
  const edits = [...after.batch.edits];
  return edits.every(holds) ? after : setEdits(new Map(edits.filter(holds)))(after);
}

/** Several transitions as one step. */
export function inOneStep(...transitions: (Transition | false | undefined)[]): Transition {
  return (snapshot) => transitions.reduce((last: Snapshot, next) => (next ? next(last) : last), snapshot);
}

/** What is kept of a snapshot over a reload, as JSON. It holds no row. */
export interface StoredSnapshot {
  setup?: Setup;
  files: AwaitedFile[];
  /** The names of an earlier load's files. */
  earlier?: string[];
}

/** There is nothing to store until the user has set something. */
export function toStored({ setup, batch, check }: Snapshot): StoredSnapshot | undefined {
  const open = filesOnDisk(batch).map((file) => ({
    name: file.name,
    size: file.size,
    reading: batch.readings.get(file) ?? {},
  }));
  const files = [...batch.awaited, ...open];
  if (setup.standing !== "guessed")
    return { setup: { ...setup, beforeReread: undefined }, files, earlier: closeEarlier(check)?.names };
  return files.some(({ reading }) => Object.keys(reading).length > 0) ? { files } : undefined;
}

export function fromStored({ setup = EMPTY.setup, files, earlier }: StoredSnapshot): Snapshot {
  return {
    setup,
    batch: { ...EMPTY.batch, awaited: files },
    check: { ...EMPTY.check, closedEarlier: earlier && { names: earlier } },
  };
}
