/** Takes in what the user drops, picks or pastes. */

import { signal } from "@preact/signals";
import { describesStream, readStream } from "../definitions/read.ts";
import { isDownload, peekEarly } from "../engine/unpack.ts";
import { files } from "../state/check.ts";
import { change, undo } from "../state/shown.ts";
import { addFiles, discardStream, inOneStep, openFiles, openStream, PLAIN_TEXT } from "../state/snapshot.ts";
import { messageOf } from "../ui/format.ts";
import { lazy } from "../ui/lazy.ts";
import { refusal } from "../ui/refusal.ts";
import { showToast } from "../ui/Toast.tsx";
import { findJsonRecords } from "./json.ts";

/** How many times something has been opened, so that a slow opening can tell that a later one has replaced it. */
let openings = 0;

/** Whether a stream is being read. Until it is, the result on the page may be about to be replaced. */
export const opening = signal(false);

/** Whether these are the open files saved again, or downloads that were made from them. */
function areCorrections(picked: File[]): boolean {
  const isOpen = (file: File) => files.value.some(({ name }) => name === file.name);
  return picked.every(isOpen) || picked.some(isDownload);
}

/** Opens data files, a stream file and definitions alike. Data files replace the batch, or with `add` join it. */
export async function open(picked: File[], { add = false } = {}): Promise<void> {
  if (picked.length === 0) return;
  const turn = ++openings;
  await findJsonRecords(picked);
  const data = picked.filter((file) => !describesStream(file));
  const described = picked.filter(describesStream);
  const [definition, another] = described;
  refusal.value = undefined;
  opening.value = definition !== undefined;
  try {
    const loaded = definition && (await readStream(described));
    if (definition && !loaded) return;
    const takeData = add ? addFiles(data) : openFiles(data, { corrected: areCorrections(data) });
    change(inOneStep(data.length > 0 && turn === openings && takeData, loaded && openStream(loaded)));
  } catch (error) {
    refusal.value = `${another ? "The files were" : `${definition?.name} was`} not opened. ${messageOf(error)}`;
  } finally {
    if (turn === openings) opening.value = false;
  }
}

/** Offers the files to `take` first, and opens them here if it leaves them. */
export async function openUnlessTaken(picked: File[], take: (files: File[]) => Promise<boolean>): Promise<void> {
  const turn = ++openings;
  opening.value = true;
  peekEarly(picked.filter((file) => !describesStream(file)));
  await findJsonRecords(picked);
  if (!(await take(picked)) && picked.length > 0) await open(picked);
  else if (turn === openings) opening.value = false;
}

function openText(name: string, text: string, { guessAfresh = false } = {}): void {
  openings++;
  refusal.value = undefined;
  opening.value = false;
  change(inOneStep(guessAfresh && discardStream, openFiles([new File([text], name)], { reading: PLAIN_TEXT })));
}

/** Opens pasted rows or records. A paste is easily made by accident, so it says what it replaced. */
export function openPasted(name: string, text: string): void {
  const [replaced, another] = files.value;
  openText(name, text);
  if (!replaced || files.value.includes(replaced)) return;
  showToast({
    tone: "info",
    text: `The pasted rows replaced ${another ? "the open files" : replaced.name}.`,
    action: { label: "Take it back", run: undo },
  });
}

const sample = lazy(() => import("../../sample-orders.csv?raw"));

/** Opens the sample, under a stream guessed from it. */
export function openSample(): Promise<void> {
  return sample.use((text) => openText("orders.csv", text.default, { guessAfresh: true }));
}
