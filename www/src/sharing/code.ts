/** The code in a link: a version, a dot, and a stream file in zlib, whose checksum detects damage, as base64url. */

const VERSION = 1;
/** The longest code, in characters. */
export const MAX_CODE = 32_000;
/** The largest stream in a code, in bytes. Unpacking stops here, however much more there is. */
export const MAX_STREAM = 256_000;

const TOO_LARGE = "The stream is too large for a link. A stream file can hold it.";
const DAMAGED = "It is damaged, or was cut short on its way. Copy all of it, or ask for it again.";
const NEWER = "It was made by a newer Rowcall. Update this one, or open it where it was made.";

/** Packs a stream file. */
export async function encode(json: string): Promise<string> {
  const text = new Blob([json]);
  if (text.size > MAX_STREAM) throw new Error(TOO_LARGE);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const code = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (code.length > MAX_CODE) throw new Error(TOO_LARGE);
  return code;
}

/** Unpacks a stream file, which has not been validated yet. */
export async function decode(code: string): Promise<string> {
  const [, version, base64url = ""] = /^(\d+)\.(.*)$/.exec(code) ?? [];
  if (Number(version) > VERSION) throw new Error(NEWER);
  if (Number(version) !== VERSION) throw new Error(DAMAGED);
  if (code.length > MAX_CODE) throw new Error(TOO_LARGE);

  const text = await inflate(base64url).catch(() => Promise.reject(new Error(DAMAGED)));
  if (text.size > MAX_STREAM) throw new Error(TOO_LARGE);
  return text.text();
}

async function inflate(base64url: string): Promise<Blob> {
  const packed = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0; size <= MAX_STREAM; ) {
    const { done, value } = await reader.read();
    if (done) break;
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(pieces);
}
