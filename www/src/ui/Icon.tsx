/** Outlines on a 16 by 16 grid. */
const PATHS = {
  alert: "M8 6.2v3M8 11.4v.1M7 2.7 1.8 12a1.1 1.1 0 0 0 1 1.6h10.4a1.1 1.1 0 0 0 1-1.6L9 2.7a1.15 1.15 0 0 0-2 0Z",
  arrow: "M3 8h10M9 4l4 4-4 4",
  bookmark: "M5 2.5h6a1 1 0 0 1 1 1v10l-4-2.8-4 2.8v-10a1 1 0 0 1 1-1Z",
  check: "m3 8.5 3.2 3.2L13 4.5",
  chevron: "m6.5 4.5 3.5 3.5-3.5 3.5",
  close: "m4 4 8 8M12 4l-8 8",
  copy: "M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM10.5 3.5a1 1 0 0 0-1-1h-6a1 1 0 0 0-1 1v6a1 1 0 0 0 1 1",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  file: "M9 1.8H4.5a1 1 0 0 0-1 1v10.4a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.3L9 1.8v3.5h3.5M6 8.5h4M6 11h4",
  formula: "M9.5 2.5C7.5 2 7 3.2 6.7 5l-1.2 6.5c-.3 1.7-1 2.4-2.8 2M4.3 6.3h4.5M9.5 9l4 4.2M13.5 9l-4 4.2",
  info: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12ZM8 7.5V11M8 5.1v.1",
  key: "M5.3 13.5a2.8 2.8 0 1 0 0-5.6 2.8 2.8 0 0 0 0 5.6ZM7.3 8.7l6-6M11.3 4.7l2 2",
  link: "m6.2 9.8 3.6-3.6M7.3 4.5l1-1a2.97 2.97 0 0 1 4.2 4.2l-1 1M8.7 11.5l-1 1a2.97 2.97 0 0 1-4.2-4.2l1-1",
  lock: "M4.3 7h7.4a1 1 0 0 1 1 1v4.5a1 1 0 0 1-1 1H4.3a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1ZM5.3 7V5a2.7 2.7 0 0 1 5.4 0v2",
  plus: "M8 3.5v9M3.5 8h9",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h2",
  search: "M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9ZM10.3 10.3l3.2 3.2",
  stop: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12ZM3.8 3.8l8.4 8.4",
  undo: "m5.5 3-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H8",
  upload: "M8 10.7v-8M4.8 5.7 8 2.5l3.2 3.2M3 13.5h10",
  wand: "m2.5 13.5 7-7M11.5 2v1.5M14 4.5h-1.5M13.3 8l-1-1M8 2.7l1 1",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the element around an icon also gives its meaning as text. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
