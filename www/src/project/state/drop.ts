/** Decides what dropped files are: one stream's batch, a new project, or more files for the open one. */

import { batch } from "@preact/signals";
import { describesStream, jsonRecords } from "../../definitions/read.ts";
import type { Job } from "../../engine/types.ts";
import { isDownload, textsOf } from "../../engine/unpack.ts";
import { pathOf } from "../../intake/folders.ts";
import { open } from "../../intake/open.ts";
import { linked } from "../../sharing/state.ts";
import { files as shownFiles } from "../../state/check.ts";
import { closeDialog } from "../../state/dialog.ts";
import { isKept, streamToKeep } from "../../state/stream.ts";
import { count, list, messageOf } from "../../ui/format.ts";
import { refusal } from "../../ui/refusal.ts";
import { type Action, hideToast, showToast } from "../../ui/Toast.tsx";
import { isInFolder, mayBeDefinition, mayBeProjectFile, mayBeStreamFile, mayHaveParts } from "../sniff.ts";
import type { Project } from "../types.ts";
import { lastChecked } from "./check.ts";
import {
  announce,
  change,
  close,
  commit,
  enqueue,
  isAbort,
  type Step,
  step,
  undo,
  withFiles,
  withProject,
} from "./history.ts";
import { isOpening, shownStream, showOverview } from "./view.ts";
import { askProject, type Files, NO_EDITS, NO_FILES } from "./worker.ts";

/** Milliseconds for which the page stays as it is, so that files that are one batch after all cause no flash. */
const OPENING_DELAY = 150;

/** A project as it is opened, with no edits by hand yet. */
type Opened = Omit<Step, "edits">;

/** The name of the one folder that all the files are in, if there is one. */
function folderOf(files: File[]): string | undefined {
  const [folder, another] = new Set(files.map((file) => pathOf(file).split("/")[0]));
  return another === undefined && files.every(isInFolder) ? folder : undefined;
}

/** Files by their paths below `folder`. Of two with one path, as from a search's results, neither is lost. */
function byPath(files: File[], folder?: string): Files {
  const found = new Map<string, File>();
  for (const file of files) {
    const own = pathOf(file).slice(folder === undefined ? 0 : folder.length + 1);
    let path = own;
    for (let copy = 2; found.has(path); copy++) path = `${copy}/${own}`;
    found.set(path, file);
  }
  return found;
}

const tablesAmong = (files: File[]) => files.filter((file) => !describesStream(file));

/** The project of the one project file among `files`, if there is one. */
async function fromProjectFile(files: File[]): Promise<Opened | undefined> {
  const found = [];
  for (const file of files) {
    const text = (await mayBeProjectFile(file)) && (await file.text());
    if (text) found.push({ file, text });
  }
  const [only, another] = found;
  if (!only) return undefined;
  if (another) throw new Error(`Open one project file at a time, not ${list(found.map(({ file }) => file.name))}.`);

  const others = files.filter((file) => file !== only.file && describesStream(file) && /\.json$/i.test(file.name));
  const texts = await Promise.all(others.map(async (file) => ({ path: pathOf(file), text: await file.text() })));
  const project = await askProject((extras) => extras.readProject(only.text, texts)).catch((error) => {
    throw new Error(`${only.file.name} was not opened. ${messageOf(error)}`);
  });
  const tables = byPath(tablesAmong(files), folderOf(files));
  return { project, files: tables.size > 0 ? tables : (step.value?.files ?? NO_FILES) };
}

async function named(project: Project, name: string | undefined): Promise<Project> {
  if (name === undefined) return project;
  // A folder's name may be one that a project cannot have.
  return askProject((extras) => extras.editProject(project, { do: "rename", name })).catch(() => project);
}

/** The project of an org's definitions in a folder. A folder of tables may hold other JSON or XML, and is not one. */
async function fromDefinitions(files: File[]): Promise<Opened | undefined> {
  if (!files.some((file) => isInFolder(file) && mayBeDefinition(file))) return undefined;
  // The engine picks the files of a folder by their paths, and reads no others.
  const definitions = files.filter((file) => (isInFolder(file) && !jsonRecords.has(file)) || describesStream(file));
  const [folder, tables] = [folderOf(files), byPath(tablesAmong(files), folderOf(files))];
  try {
    const { project, notes } = await askProject((extras) => extras.importProject(definitions, definitions.map(pathOf)));
    const { streams } = await askProject((extras) => extras.assignFiles(project), await usable(tables));
    const hasData = streams.some((found) => found.files.length > 0);
    return {
      project: await named(project, folder),
      files: hasData ? tables : NO_FILES,
      origin: { kind: "import", notes },
    };
  } catch (error) {
    if ((await groupsOf(tables)).length === 0) throw new Error(`The folder was not opened. ${messageOf(error)}`);
    return undefined;
  }
}

/** The files, unless there are more than a project takes, as among the sources of a large org. */
function usable(files: Files): Promise<Files> {
  return groupsOf(files).then(
    () => files,
    () => NO_FILES,
  );
}

/** The tables in `files`, in groups of like columns. */
async function groupsOf(files: Files): Promise<string[][]> {
  return (await askProject((extras) => extras.groupFiles(), files)).groups;
}

/** Whether a zip or a workbook holds one table. It is unpacked as the stream's view will, which then need not. */
async function holdsOneTable(file: File, job: Required<Job>): Promise<boolean> {
  const options = isKept.value ? streamToKeep.value.file : undefined;
  if (linked.value || options?.sheet !== undefined || options?.members?.length) return true;
  // The stream's view says best why a file cannot be read.
  const [[first, another] = []] = await textsOf([file], () => options, job).catch(() => []);
  return !another && !first?.packing?.otherSheets?.length;
}

/** A project that is guessed from tables, unless they are one stream's batch. */
async function fromTables(files: File[], job: Required<Job>): Promise<Opened | "batch"> {
  const [first, second] = files;
  const folder = folderOf(files);
  if (!files.some(isInFolder)) {
    if (!first || files.some(describesStream) || files.some(isDownload)) return "batch";
    if (!second && (!mayHaveParts(first) || (await holdsOneTable(first, job)))) return "batch";
  }
  const dropped = byPath(files, folder);
  const [group, another] = await groupsOf(dropped);
  if (!another && !files.some(isInFolder)) return "batch";
  if (!group) throw new Error("The folder holds no file that Rowcall can read as a table.");
  // One stream's folder is still a project if it has files besides its stream file, so that those are listed and not passed over.
  const isTable = (path: string) => group.some((table) => table === path || table.startsWith(`${path}/`));
  const [other, more] = [...dropped].filter(([path]) => !isTable(path)).map(([, file]) => file);
  if (!another && !more && (!other || (await mayBeStreamFile(other)))) return "batch";

  const project = await askProject(async (extras) => extras.adoptFiles(await extras.emptyProject(), job), dropped);
  const name = folder ?? (second ? undefined : first?.name.replace(/\.\w+$/, ""));
  return { project: await named(project, name), files: dropped, origin: { kind: "guess" } };
}

/** Shows a project in place of whatever is open. */
export function openProject(next: Opened): void {
  batch(() => {
    closeDialog();
    hideToast();
    showOverview();
    refusal.value = undefined;
    lastChecked.value = undefined;
    commit({ ...next, edits: NO_EDITS });
  });
}

/** Runs `work`, which may open a project, and shows its progress if it takes long. */
export async function whileOpening<R>(work: (job: Required<Job>) => Promise<R>): Promise<R> {
  const timer = setTimeout(() => (isOpening.value = !step.value), OPENING_DELAY);
  try {
    return await enqueue("Reading", work);
  } finally {
    clearTimeout(timer);
    isOpening.value = false;
  }
}

/** Closes the project, and opens files as if there had been none. */
async function openAlone(files: File[]): Promise<void> {
  close();
  if (!(await takeFiles(files, new AbortController().signal))) await open(files);
}

/** The open files with the dropped ones. A file with the name of just one open file is that file, saved again. */
function merged(open: Files, files: File[]): Files {
  const all = new Map(open);
  for (const [path, file] of byPath(files)) {
    const [same, another] = isInFolder(file) ? [] : [...open].filter(([, other]) => other.name === file.name);
    all.set(same && !another ? same[0] : path, file);
  }
  return all;
}

/** How many of a project's streams would get a file from `files`. */
async function streamsServed(project: Project, files: Files): Promise<number> {
  const { streams } = await askProject((extras) => extras.assignFiles(project), files);
  return streams.filter((found) => found.files.length > 0).length;
}

/** Whether dropped files are the project's next load: a folder or archive that fits it, or a file for every stream. */
async function isNextLoad({ project, files: open }: Step, files: File[], dropped: Files): Promise<boolean> {
  if (open.size === 0) return true;
  if (files.some(isInFolder)) return (await streamsServed(project, dropped)) > 0;
  if (files.every((file) => [...open.values()].some(({ name }) => name === file.name))) return false;
  if (files.length < project.streams.length && !files.some(mayHaveParts)) return false;
  const served = await streamsServed(project, dropped);
  return served === project.streams.length || (files.length === 1 && served > 1);
}

/** Gives the open project more files, or others in place of its own, and offers the other of the two. */
export async function dropOnProject(files: File[], how?: "add" | "replace"): Promise<void> {
  let message: { text: string; action: Action } | undefined;
  const instead = (label: string, other: typeof how): Action => ({
    label,
    run() {
      undo();
      dropOnProject(files, other);
    },
  });
  const subject = folderOf(files) ?? (files.length === 1 ? files[0]?.name : count(files.length, "file"));
  refusal.value = undefined;
  hideToast();

  const edited = step.value?.edits.size ?? 0;
  const isDone = await change("Reading", async (from, job) => {
    const dropped = byPath(files, folderOf(files));
    if (how ? how === "replace" : await isNextLoad(from, files, dropped)) {
      const text = `${subject} took the place of the project's ${count(from.files.size, "file")}.`;
      if (from.files.size > 0) message = { text, action: instead("Keep both", "add") };
      return withFiles(from, dropped);
    }
    const all = merged(from.files, files);
    if (all.size === from.files.size) return withFiles(from, all);
    const project = await askProject((extras) => extras.adoptFiles(from.project, job), all);
    const streams = project.streams.length - from.project.streams.length;
    const alone = { label: "Check without the project", run: () => openAlone(files) };
    message =
      streams > 0
        ? { text: `${subject} added ${count(streams, "stream")} to the project.`, action: alone }
        : { text: `${subject} joined the project's files.`, action: instead("Replace them all", "replace") };
    return withProject(withFiles(from, all), project);
  });
  if (!isDone) return;
  if ((step.value?.edits.size ?? 0) < edited)
    announce(`Your edits by hand went with the files that ${subject} replaced.`);
  else if (message) showToast({ tone: "info", ...message });
}

/** Takes dropped files. False leaves them to be opened into the workspace on show. `signal` cancels a new project. */
export async function takeFiles(files: File[], signal: AbortSignal): Promise<boolean> {
  let outcome: Opened | "batch" | undefined;
  try {
    outcome = await whileOpening(async ({ signal: cancelled, onProgress }) => {
      const job = { signal: step.value ? cancelled : AbortSignal.any([signal, cancelled]), onProgress };
      const described = (await fromProjectFile(files)) ?? (await fromDefinitions(files));
      const found = described ?? (step.value ? undefined : await fromTables(files, job));
      job.signal.throwIfAborted();
      if (found && found !== "batch") openProject(found);
      return found;
    });
  } catch (error) {
    if (isAbort(error)) return true;
    throw error;
  }
  if (outcome) return outcome !== "batch";

  // A stream file is for the stream on show, and so is a table while that stream has none.
  const isLoose = !files.some(isInFolder);
  const isForStream = shownStream.value !== undefined && shownFiles.value.length === 0 && files.length === 1;
  if (isLoose && (isForStream || files.some(describesStream))) return false;
  await dropOnProject(files);
  return true;
}
