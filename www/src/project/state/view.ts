/** What is on show of a project: its overview, or one stream in its usual view. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { home, shown } from "../../state/shown.ts";
import { openFiles, type Snapshot, type Transition } from "../../state/snapshot.ts";
import { noteEditsDownloaded } from "../../state/unsaved.tsx";
import { Workspace } from "../../state/workspace.ts";
import { hideToast } from "../../ui/Toast.tsx";
import type { ProjectEdit } from "../types.ts";
import { sameTables, snapshotOf, streamOf, tablesOf } from "./batch.ts";
import { type Checked, checked, lastChecked } from "./check.ts";
import { canRedo, canUndo, change, close, isOpen, redo, type Step, undo, withFiles, withProject } from "./history.ts";
import { askProject } from "./worker.ts";

/** A workspace whose Undo and Redo are the project's. */
class ProjectWorkspace extends Workspace {
  override readonly canUndo = canUndo;
  override readonly canRedo = canRedo;
  override undo = undo;
  override redo = redo;
}

/** Stands in while the overview is up. It stays empty: whatever is opened into it takes the project's place. */
class OverviewWorkspace extends ProjectWorkspace {
  override amend(): void {}

  override change(transition: Transition): void {
    batch(() => {
      close();
      home.change(transition);
    });
  }
}

/** One stream. Changes made in its view go to the project, and changes made to the project come back. */
class StreamWorkspace extends ProjectWorkspace {
  readonly name = signal("");
  #place = { index: 0, of: 0 };
  /** The snapshot that the project has taken, and the stream that the project made of it. */
  #agreed = { snapshot: this.snapshot.peek(), stream: "" };

  constructor(name: string, from: Checked) {
    super();
    this.name.value = name;
    this.pull(from);
  }

  override change(transition: Transition): void {
    this.amend(transition);
  }

  /** Shows the stream as the project has it. Says whether the project still has it. */
  pull(from: Checked): boolean {
    const {
      project: { streams },
      assignment,
    } = from;
    const named = streams.findIndex(({ stream }) => stream.name === this.name.peek());
    // Undoing a change of name leaves the stream in its place.
    const index = named < 0 && streams.length === this.#place.of ? this.#place.index : named;
    const [entry, found, present] = [streams[index], assignment.streams[index], this.snapshot.peek()];
    if (!entry || !found) return false;
    this.#place = { index, of: streams.length };
    this.name.value = entry.stream.name ?? "";
    if (present.setup.needsGuess && present !== this.#agreed.snapshot) return true;

    const [snapshot, stream] = [snapshotOf(entry, found, from, present), JSON.stringify(entry.stream)];
    if (snapshot.batch === present.batch && stream === this.#agreed.stream) return true;
    this.#agreed = { snapshot, stream };
    this.amend(() => snapshot);
    return true;
  }

  /** Passes a change on to the project. If that refuses it, the check that follows puts the stream back. */
  push(snapshot: Snapshot): void {
    const before = this.#agreed.snapshot;
    if (snapshot === before || snapshot.setup.needsGuess) return;
    this.#agreed = { snapshot, stream: "" };
    change("Checking", async (from) => {
      const name = this.name.peek();
      const next = await withSnapshot(from, name, before, snapshot);
      const { stream } = next.project.streams[from.project.streams.findIndex((it) => it.stream.name === name)] ?? {};
      this.name.value = stream?.name ?? name;
      if (this.#agreed.snapshot === snapshot) this.#agreed.stream = JSON.stringify(stream);
      return next;
    });
  }
}

/** The project with what changed between two snapshots of one of its streams. */
async function withSnapshot(from: Step, name: string, before: Snapshot, after: Snapshot): Promise<Step> {
  const [had, has] = [tablesOf(before, from.files), tablesOf(after, from.files)];
  const changes: ProjectEdit[] = [];
  let next = from;
  if (!sameTables(had, has)) {
    // A closed file leaves the project, unless it was only a part of a zip or a workbook.
    const closed = [...had.files, ...had.earlier].filter((path) => !has.sources.has(path));
    next = withFiles(from, new Map([...[...from.files].filter(([path]) => !closed.includes(path)), ...has.sources]));
    // A stream with no file left goes on expecting the ones that it had.
    if (has.files.length > 0)
      changes.push({
        do: "use-files",
        stream: name,
        files: has.files,
        earlier: has.earlier,
        earlierIsSource: has.earlierIsSource,
      });
  }
  if (after.batch.edits !== before.batch.edits) {
    next = {
      ...next,
      edits: new Map([...[...next.edits].filter(([table]) => !had.files.includes(table)), ...has.edits]),
    };
  }
  const to = streamOf(after);
  if (to !== before.setup.stream) {
    // A guess made afresh names the stream after its file, which says nothing new.
    changes.push({ do: "set-stream", stream: name, to: to.nameGuessed ? { ...to, name } : to });
  }
  let { project } = from;
  for (const edit of changes) project = await askProject((extras) => extras.editProject(project, edit));
  return withProject(next, project);
}

const overview = new OverviewWorkspace();
const stream = signal<StreamWorkspace | undefined>(undefined);

/** Whether files are being read that may turn out to be a project. */
export const isOpening = signal(false);
export const showsOverview = computed(() => isOpening.value || (isOpen.value && !stream.value));

/** The name of the stream whose view is up. */
export const shownStream = computed(() => stream.value?.name.value);

/** How far the overview was scrolled when a stream was opened. */
let overviewScroll = 0;

export function showStream(name: string): void {
  const from = lastChecked.value;
  if (!from) return;
  hideToast();
  if (!stream.value) overviewScroll = scrollY;
  stream.value = new StreamWorkspace(name, from);
  scrollTo({ top: 0, behavior: "instant" });
}

/** Goes back to the overview, and to the line of the stream that was open. */
export function showOverview(): void {
  const name = shownStream.value;
  if (name === undefined) return;
  // From here on it is the project that asks before its edits are lost.
  if (stream.value) noteEditsDownloaded(stream.value.snapshot.value);
  stream.value = undefined;
  requestAnimationFrame(() => {
    scrollTo({ top: overviewScroll, behavior: "instant" });
    document
      .querySelector<HTMLElement>(`[data-stream="${CSS.escape(name)}"] .line-open`)
      ?.focus({ preventScroll: true });
  });
}

effect(() => {
  if (!isOpen.value) stream.value = undefined;
  shown.value = isOpen.value ? (stream.value ?? overview) : home;
});

// The files that were open before the project do not come back when it is closed, unless they have edits by hand.
effect(() => {
  const { files, edits } = home.snapshot.peek().batch;
  if (isOpen.value && files.length > 0 && edits.size === 0) untracked(() => home.change(openFiles([])));
});

effect(() => {
  const [workspace, snapshot] = [stream.value, stream.value?.snapshot.value];
  if (snapshot) untracked(() => workspace?.push(snapshot));
});

effect(() => {
  const [workspace, from] = [stream.value, checked.value];
  if (workspace && from) untracked(() => workspace.pull(from) || showOverview());
});
