import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { EMPTY, type Snapshot, type Transition, withoutLostEdits } from "./snapshot.ts";

/** How many steps can be undone. */
const UNDO_STEPS = 100;

/** One stream with its files and its undo history. The page has one, and a project has one for each stream. */
export class Workspace {
  readonly #history = signal({ past: [] as Snapshot[], present: EMPTY, future: [] as Snapshot[] });

  readonly snapshot = computed(() => this.#history.value.present);
  readonly canUndo: ReadonlySignal<boolean> = computed(() => this.#history.value.past.length > 0);
  readonly canRedo: ReadonlySignal<boolean> = computed(() => this.#history.value.future.length > 0);

  constructor(start: Transition = (empty) => empty) {
    this.amend(start);
  }

  /** Makes a change that the user asked for, as one step to undo. The change from the empty state is not recorded. */
  change(transition: Transition): void {
    const { past, present } = this.#history.peek();
    const earlier = present === EMPTY ? past : [...past, present].slice(-UNDO_STEPS);
    this.#history.value = { past: earlier, present: withoutLostEdits(present, transition(present)), future: [] };
  }

  /** Makes a change that is part of the last step, such as the guess that follows a drop. */
  amend(transition: Transition): void {
    const history = this.#history.peek();
    this.#history.value = { ...history, present: withoutLostEdits(history.present, transition(history.present)) };
  }

  undo(): void {
    const { past, present, future } = this.#history.peek();
    const previous = past.at(-1);
    if (previous) this.#history.value = { past: past.slice(0, -1), present: previous, future: [present, ...future] };
  }

  redo(): void {
    const { past, present, future } = this.#history.peek();
    const [next, ...rest] = future;
    if (next) this.#history.value = { past: [...past, present], present: next, future: rest };
  }
}
