/** Versioned records in the browser's local storage, and their keys. */

const VERSION = 1;

/** Followed by a saved stream's id. */
export const STREAM_KEY = "rowcall:stream:";
/** Followed by a saved stream's id, a colon and the fingerprint of the files that were checked. */
export const CHECK_KEY = "rowcall:check:";

/** The keys that start with `prefix`. Blocked storage has none. */
export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** The record under a key, unless it is damaged or of another version. */
export function readRecord<T>(key: string): Partial<T> | undefined {
  try {
    const record = JSON.parse(localStorage.getItem(key) ?? "");
    return record.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Writes a record whole, or fails with a message for the user. */
export function writeRecord(key: string, record: object): void {
  if (storedKeys(key).includes(key) && !readRecord(key))
    throw new Error("A newer Rowcall has saved something in its place.");
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...record }));
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(isFull ? "This browser's storage is full." : "This browser does not let Rowcall store anything.");
  }
}
