/** Sessions as URL fragments and as repro files. docs/links.md defines both; `dixel link` reads the same. */

import { byteSize } from "../ui/format";
import { compact, readSession, type Session } from "./session";

const formats = [1, 2];
/** The most characters in a fragment. */
export const longestFragment = 256 * 1024;
/** The most bytes that a fragment may inflate to. */
export const largestPayload = 4 << 20;

/** The message is for the user. */
export class LinkError extends Error {}

export interface Shared {
  session: Session;
  /** The version of Dixel that made it. */
  madeBy?: string;
}

const damaged = () =>
  new LinkError("This link is cut off or damaged. Ask for the whole link, or for a repro file.");
const tooLong = () =>
  new LinkError(`A link can be at most ${byteSize(longestFragment)} long. Use a repro file.`);
const tooLarge = () =>
  new LinkError(`A link can hold at most ${byteSize(largestPayload)}. Use a repro file.`);
const unknownFormat = (what: string, version: unknown) =>
  new LinkError(`This ${what} is in format ${String(version)}, which this version of Dixel cannot read.`);

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

/** Pipes `bytes` through `transform` a little at a time, and stops as soon as more than `limit` come out. */
async function transformWithin(
  bytes: Uint8Array<ArrayBuffer>,
  transform: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Uint8Array | undefined> {
  const pieceLength = 4096;
  let offset = 0;
  const input = new ReadableStream<BufferSource>({
    pull: (stream) =>
      offset < bytes.length
        ? stream.enqueue(bytes.subarray(offset, (offset += pieceLength)))
        : stream.close(),
  });
  const reader = input.pipeThrough(transform).getReader();
  const output: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    length += read.value.length;
    if (length > limit) return void reader.cancel().catch(() => undefined);
    output.push(read.value);
  }
  return new Uint8Array(await new Blob(output).arrayBuffer());
}

function readShared(json: unknown): Shared | undefined {
  const session = readSession(json);
  const madeBy = session && (json as { dixel?: unknown }).dixel;
  return session && { session, madeBy: typeof madeBy === "string" ? madeBy : undefined };
}

/** IR goes in format 1, which every release reads. Its readers would take HLSL for IR, so that needs format 2. */
export function toJson(session: Session): { format: number; fields: object } {
  const { files, language, flags, ...rest } = compact({ ...session, runLines: undefined });
  return language === "hlsl"
    ? { format: 2, fields: { ...rest, language, flags, files } }
    : { format: 1, fields: { ...rest, source: files[0].text } };
}

/** The fragment, with its "#". */
export async function encodeFragment(session: Session, dixel: string): Promise<string> {
  if (session.files.some(({ text }) => text.length > largestPayload)) throw tooLarge();
  const { format, fields } = toJson(session);
  const payload = new TextEncoder().encode(JSON.stringify({ dixel, ...fields }));
  if (payload.length > largestPayload) throw tooLarge();
  const deflated = await transformWithin(payload, new CompressionStream("deflate-raw"), longestFragment);
  const fragment = deflated && `v${format}.${toBase64Url(deflated)}`;
  if (!fragment || fragment.length > longestFragment) throw tooLong();
  return `#${fragment}`;
}

export async function decodeFragment(hash: string): Promise<Shared> {
  // A link at the end of a sentence is often copied with its punctuation.
  const fragment = hash.replace(/^#/, "").replace(/[.,;:!?)\]]{1,4}$/, "");
  if (fragment.length > longestFragment) throw tooLong();
  const [, version, data = ""] = /^v(\d{1,9})\.(.*)$/.exec(fragment) ?? [];
  if (version === undefined) throw damaged();
  if (!formats.includes(Number(version))) throw unknownFormat("link", version);
  try {
    const payload = await transformWithin(
      fromBase64Url(data),
      new DecompressionStream("deflate-raw"),
      largestPayload,
    );
    if (!payload) throw tooLarge();
    const shared = readShared(JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(payload)));
    if (!shared) throw damaged();
    return shared;
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
}

export function encodeRepro(session: Session, dixel: string): string {
  const { format, fields } = toJson(session);
  return `${JSON.stringify({ format, dixel, ...fields }, null, 2)}\n`;
}

/** Neither IR nor HLSL starts with a brace. */
export function isRepro(text: string): boolean {
  return /^\s*\{/.test(text);
}

export function decodeRepro(text: string): Shared {
  let json: { format?: unknown } | undefined;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw new LinkError("This repro file is cut off or damaged.");
  }
  if (typeof json?.format === "number" && !formats.includes(json.format))
    throw unknownFormat("repro file", json.format);
  const shared = typeof json?.format === "number" && readShared(json);
  if (!shared) throw new LinkError("This JSON is not a Dixel repro file.");
  return shared;
}
