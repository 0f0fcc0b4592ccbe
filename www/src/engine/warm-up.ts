/**
 * A browser compiles WebAssembly when it first runs, and compiles it well only once it has run a lot. Memory, too, is
 * slow the first time that it is touched, and a module never gives any back.
 */

import { Engine } from "../../../pkg/engine/engine.js";

const ROWS = 20_000;
const ROUNDS = 6;
const UPSERT = { refresh: "upsert", recordModified: "at" } as const;
/** Each of these takes a place in the key index, and is quick to make and to check. */
const BLANK_ROWS = 1 << 20;

/** Checks made-up rows while the user is still finding their file, so that the real check starts at full speed. */
export async function warmUp(signal: AbortSignal): Promise<void> {
  const note = (n: number) => ["a, b", "für", "a\nb"][n % 3];
  const row = (n: number) =>
    `ORDER-${n % 17_000},buyer${n}@example.org,${n}.50,2026-01-${10 + (n % 23)},2026-01-05T10:00:00Z,true,"${note(n)}"\n`;
  const text = `id,email,amount,day,at,paid,note\n${Array.from({ length: ROWS }, (_, n) => row(n)).join("")}`;
  // Every character of it has its own number in windows-1252.
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const saved = { name: "warm-up.csv", text: new Blob([bytes]) };
  const utf8 = [{ ...saved, text: new Blob([text]) }];
  const blanks = [{ name: "blanks.csv", text: new Blob(["id,note\n", ",\n".repeat(BLANK_ROWS)]) }];
  const key = { name: "Key", formula: "CONCAT(sourceField['id'], '|', sourceField['note'])" };
  const engine = new Engine();
  try {
    await engine.peek([saved]);
    for (let round = 0; round < ROUNDS; round++) {
      const files = [(await engine.decode(saved, "windows-1252", { signal })) ?? saved];
      const stream = await engine.infer(utf8, undefined, { signal });
      await engine.check(files, stream, { signal });
      const fields = [...(stream.fields ?? []), key];
      await engine.check(files, { ...stream, ...UPSERT, primaryKey: key.name, fields }, { signal });
      // The memory comes early, since a file may come before the last round.
      if (round === 1) await engine.check(blanks, { version: 1, primaryKey: "id" }, { signal });
    }
  } finally {
    engine.free();
  }
}
