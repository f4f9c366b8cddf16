/** Sessions as URL fragments and as repro files. The compiler's library reads and writes both. */

import { reader } from "../worker/client";
import { LoadFailure } from "../worker/protocol";
import { messageOf, sentence } from "../ui/format";
import { fieldsOf, readSession, type Session, toJson } from "./session";

/** The message is for the user. */
export class LinkError extends Error {}

export interface Shared {
  session: Session;
  /** The version of Dixel that made it. */
  madeBy?: string;
}

function refuse(error: unknown): never {
  if (error instanceof LoadFailure) throw error;
  throw new LinkError(`${sentence(messageOf(error))}.`);
}

function readShared(json: unknown): Shared {
  const [session, { dixel }] = [readSession(json), fieldsOf(json)];
  return session
    ? { session, madeBy: typeof dixel === "string" ? dixel : undefined }
    : refuse("it holds no source");
}

/** The fragment, with its "#". */
export const encodeFragment = (session: Session, dixel: string): Promise<string> =>
  reader.call("encodeLink", { dixel, ...toJson(session) }).then((fragment) => `#${fragment}`, refuse);

export const decodeFragment = (hash: string): Promise<Shared> =>
  reader.call("decodeLink", hash).then(readShared, refuse);

export const encodeRepro = (session: Session, dixel: string): Promise<string> =>
  reader.call("encodeRepro", { dixel, ...toJson(session) });

/** Undefined if the text is no repro file at all. */
export const decodeRepro = (text: string): Promise<Shared | undefined> =>
  reader
    .call("decodeRepro", text)
    .then((json) => (json === undefined ? undefined : readShared(json)), refuse);
