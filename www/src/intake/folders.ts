/** The files in a folder that is dropped or picked. */

const droppedPaths = new WeakMap<File, string>();

/** A file's path, with `/`, from the folder that it came in. A file that came alone has only its name. */
export function pathOf(file: File): string {
  return droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);
}

/** Hidden files and folders, such as `.git` and `.DS_Store`, and the lock files of Office hold nothing to check. */
const isHidden = (name: string) => /^(\.|~\$)/.test(name);

/** The files of a folder that was picked, without the hidden ones. */
export function visibleFiles(picked: File[]): File[] {
  return picked.filter((file) => !pathOf(file).split("/").slice(1).some(isHidden));
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    droppedPaths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a long listing in parts, and then an empty one.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (part.length === 0) break;
    children.push(...part.filter(({ name }) => !isHidden(name)));
  }
  children.sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(children.map(filesIn))).flat();
}

/** The files of a drop, including those in its folders. It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? (await Promise.all(entries.map(filesIn))).flat() : [...files];
}

/** Opens the browser's folder picker. */
export function chooseFolder(): void {
  document.getElementById("folder")?.click();
}
