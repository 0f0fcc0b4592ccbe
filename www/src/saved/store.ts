/**
 * Saved streams or projects and their checks, in the browser's local storage.
 *
 * Each saved file and each check has a key of its own and is written whole, so two tabs never write over each other's
 * work, and a write that fails changes nothing. What this release cannot read, it neither changes nor removes.
 */

import { computed, signal } from "@preact/signals";
import { readRecord, storedKeys, writeRecord } from "./keys.ts";

/** How many checks of each are kept. */
export const MAX_CHECKS = 50;

interface Contents {
  name: string;
  /** Its stream file or project file, which the engine has not validated yet. */
  json: string;
}

interface Dated {
  time: number;
  fingerprint: string;
}

/** A stream or a project in this browser. */
export type SavedFile<C extends Contents, Check> = C & {
  id: string;
  savedAt: number;
  /** Oldest first. */
  checks: Check[];
};

/** How streams, or projects, are laid out in the storage. */
interface Layout<File, C extends Contents, Check> {
  /** Followed by an id. */
  key: string;
  /** Followed by an id, a colon and the fingerprint of the files that were checked. */
  checkKey: string;
  /** The member of a record that holds the file. */
  member: string;
  /** What a file holds, unless it is damaged or from a newer release. */
  contentsOf(file: Partial<File> | undefined): C | undefined;
  /** The member of a record that holds a check. Without one, the record is the check. */
  checkMember?: string;
  /** Whether a check has its counts. */
  isWhole(check: Partial<Check>): boolean;
}

export class Store<File, C extends Contents, Check extends Dated> {
  readonly #layout: Layout<File, C, Check>;
  readonly #stored = signal<(SavedFile<C, Check> | undefined)[]>([]);

  /** What is saved, by name. */
  readonly saved = computed(() =>
    this.#stored.value
      .filter((one) => one !== undefined)
      .sort((a, b) => a.name.localeCompare(b.name) || a.savedAt - b.savedAt),
  );
  /** How many more there are, which are damaged or from a newer release. */
  readonly unreadable = computed(() => this.#stored.value.length - this.saved.value.length);
  readonly hasSaved = computed(() => this.#stored.value.length > 0);

  constructor(layout: Layout<File, C, Check>) {
    this.#layout = layout;
    this.#refresh();
    addEventListener("storage", () => this.#refresh());
  }

  /** Saves a file as a new one, or in place of one whose history it takes over. Gives its id. */
  save(json: string, replacing?: SavedFile<C, Check>): string {
    const { key, member } = this.#layout;
    try {
      if (replacing && this.#read(replacing.id)?.json !== replacing.json) {
        throw new Error("Another tab has just changed the one that it would replace.");
      }
      const id = replacing?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
      writeRecord(key + id, { savedAt: Date.now(), [member]: JSON.parse(json) });
      return id;
    } finally {
      this.#refresh();
    }
  }

  /** Removes a file and its history. */
  delete(id: string): void {
    for (const key of [this.#layout.key + id, ...storedKeys(this.#checkKey(id))]) {
      if (readRecord(key)) localStorage.removeItem(key);
    }
    this.#refresh();
  }

  /** Removes one check from a history. */
  deleteCheck(id: string, { fingerprint }: Check): void {
    localStorage.removeItem(this.#checkKey(id, fingerprint));
    this.#refresh();
  }

  /** Adds a check to a history, and gives the history up to it. Files that are in it already keep their first time. */
  recordCheck(id: string, check: Check): Check[] {
    const { key, checkMember } = this.#layout;
    const isSame = ({ fingerprint }: Check) => fingerprint === check.fingerprint;
    const dated = { ...check, time: this.#checksOf(id).find(isSame)?.time ?? check.time };
    // Another tab may have deleted it while the files were being read.
    if (readRecord(key + id)) {
      writeRecord(this.#checkKey(id, check.fingerprint), checkMember ? { [checkMember]: dated } : dated);
    }
    for (const old of this.#checksOf(id).slice(0, -MAX_CHECKS)) {
      localStorage.removeItem(this.#checkKey(id, old.fingerprint));
    }
    this.#refresh();
    const history = this.#checksOf(id);
    return history.slice(0, history.findIndex(isSame) + 1);
  }

  #checkKey(id: string, fingerprint = ""): string {
    return `${this.#layout.checkKey}${id}:${fingerprint}`;
  }

  #checksOf(id: string): Check[] {
    const { checkMember, isWhole } = this.#layout;
    const read = (key: string) =>
      checkMember ? readRecord<Record<string, Partial<Check>>>(key)?.[checkMember] : readRecord<Check>(key);
    const isValid = (check: Partial<Check> | undefined): check is Check =>
      typeof check?.fingerprint === "string" && Number.isSafeInteger(check.time) && isWhole(check);
    return storedKeys(this.#checkKey(id))
      .map(read)
      .filter(isValid)
      .sort((a, b) => a.time - b.time);
  }

  #read(id: string): SavedFile<C, Check> | undefined {
    const { key, member, contentsOf } = this.#layout;
    const record = readRecord<Record<string, Partial<File>>>(key + id);
    const [savedAt, contents] = [record?.savedAt, contentsOf(record?.[member])];
    return typeof savedAt === "number" && contents
      ? { ...contents, id, savedAt, checks: this.#checksOf(id) }
      : undefined;
  }

  #refresh(): void {
    const { key } = this.#layout;
    this.#stored.value = storedKeys(key).map((stored) => this.#read(stored.slice(key.length)));
  }
}
