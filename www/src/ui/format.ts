/** Figures as text. They follow the page's language, not the browser's, to match the sentences from the engine. */

const grouped = new Intl.NumberFormat("en-US");

/** `48,184` */
export function figure(number: number): string {
  return grouped.format(number);
}

/** `1 row`, `29 rows` */
export function count(number: number, one: string, many = `${one}s`): string {
  return `${figure(number)} ${number === 1 ? one : many}`;
}

/** `4.0 MB` */
export function fileSize(bytes: number): string {
  if (bytes < 1e3) return count(bytes, "byte");
  const [unit, size] = bytes < 1e6 ? ["KB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${(bytes / size).toFixed(bytes / size < 10 ? 1 : 0)} ${unit}`;
}

/** A share that is shown as 0% or 100% only if it is exactly that. */
export function percent(part: number, whole: number): string {
  if (part === 0) return "0%";
  if (part === whole) return "100%";
  const share = (100 * part) / whole;
  if (share < 0.1) return "<0.1%";
  return share > 99.9 ? ">99.9%" : `${share.toFixed(1)}%`;
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `a, b and c`. A long list ends with how many more there are. */
export function list(items: string[], most = 8): string {
  const listed = items.length > most ? [...items.slice(0, most), `${figure(items.length - most)} more`] : items;
  return new Intl.ListFormat("en-GB").format(listed);
}
