/** The browser's ways of taking files from the user and handing them back. */

/** Asks the user for files. */
export function pickFiles(onPicked: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => onPicked([...(input.files ?? [])]);
  input.click();
}

/** Hands a blob to the browser as a download. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A download holds the blob once it has begun, but no event says when that is.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the browser's file picker for the page's own file input, which takes every kind of file. */
export function chooseFiles(): void {
  document.getElementById("file")?.click();
}
