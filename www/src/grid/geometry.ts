/** The arithmetic of a virtual grid, apart from the DOM. */

export const ROW_HEIGHT = 30;

/** Browsers clamp an element's height, Firefox at about 17 million pixels. Past this, the scroll bar is scaled. */
const MAX_HEIGHT = 8_000_000;

/** How a list of rows maps onto a scroll bar. An offset is a distance down the list at its true height. */
export interface Track {
  /** The height to give the scrolled element. */
  height: number;
  /** The greatest offset. */
  end: number;
  /** Pixels of offset for each pixel of scrolling: 1 until the list outgrows the browser. */
  scale: number;
}

/** The track for `rows` rows seen through a window `viewport` pixels high. */
export function trackOf(rows: number, viewport: number): Track {
  const full = rows * ROW_HEIGHT;
  const height = Math.min(full, MAX_HEIGHT);
  const end = Math.max(0, full - viewport);
  return { height, end, scale: full > height ? end / (height - viewport) : 1 };
}

/** The nearest offset to `offset` at which the range from `start` to `end` is in view. */
export function reveal(offset: number, viewport: number, start: number, end: number): number {
  return Math.min(start, Math.max(offset, end - viewport));
}

/** The left edge of every column, and last the right edge of them all. */
export function edgesOf(widths: readonly number[]): number[] {
  let edge = 0;
  return [0, ...widths.map((width) => (edge += width))];
}

/** The whole numbers from `start` up to, but not including, `end`. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** Keeps a number between two bounds. */
export function clamp(number: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, number));
}
