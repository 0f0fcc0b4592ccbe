/** The results of queries that were run in Data 360, as files or pasted. */

import { useRef } from "preact/hooks";
import type { Job, TextFile } from "../engine/types.ts";
import { asText } from "../engine/unpack.ts";

/** Enough of a file to get past any white space at its start. */
const HEAD_BYTES = 4096;

/** The texts of results. A reply of the Query API stays as it is, and is not unpacked as records. */
export async function resultTexts(files: File[], job: Required<Job>): Promise<TextFile[]> {
  const texts = [];
  for (const file of files) {
    const isReply = (await file.slice(0, HEAD_BYTES).text()).trimStart().startsWith("{");
    texts.push(...(isReply ? [{ name: file.name, text: file }] : await asText([file], undefined, job)));
  }
  return texts;
}

/** A box that takes a pasted result as if it were a file. */
export function PasteResult({ onFile }: { onFile: (file: File) => void }) {
  const pastes = useRef(0);
  function take(event: ClipboardEvent) {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) onFile(new File([text], `Pasted result ${++pastes.current}`));
  }
  const label = "Or paste rows with their header, or the Query API's reply";
  return (
    <input
      class="input"
      aria-label={label}
      placeholder={label}
      value=""
      onPaste={take}
      onBeforeInput={(event) => event.preventDefault()}
    />
  );
}
