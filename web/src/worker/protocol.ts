/** The messages between the page and a worker, and the worker's end of them. */

export type Calls = Record<string, (...args: never[]) => unknown>;

export interface Request {
  id: number;
  name: string;
  args: unknown[];
}

export type Reply =
  | { id: number; outcome: "returned"; value: unknown }
  | { id: number; outcome: "threw" | "cancelled"; message: string }
  | { id: number; outcome: "trapped"; message: string };

/** The answer is no longer wanted. Never shown to the user. */
export class Cancelled extends Error {}

/** The worker trapped, hung or could not start. The message says which. */
export class WorkerFailure extends Error {}

/** The worker's code did not arrive: the network is down, or a newer version has taken its place. */
export class LoadFailure extends WorkerFailure {}

/** The page compiles the WebAssembly once and sends it to every worker, so a replacement starts at once. */
export function sentModule(): Promise<WebAssembly.Module> {
  return new Promise((resolve) => {
    addEventListener("message", ({ data }: MessageEvent<Request | { module: WebAssembly.Module }>) => {
      if ("module" in data) resolve(data.module);
    });
  });
}

/** Answers the page's calls, in order, once `ready` has resolved. */
export function serve(calls: Calls, ready: Promise<unknown>): void {
  async function answer({ id, name, args }: Request): Promise<Reply> {
    let started = false;
    try {
      await ready;
      started = true;
      return { id, outcome: "returned", value: await calls[name]?.(...(args as never[])) };
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      if (!started || isTrap(error)) return { id, outcome: "trapped", message };
      return { id, outcome: error instanceof Cancelled ? "cancelled" : "threw", message };
    }
  }

  addEventListener("message", ({ data }: MessageEvent<Request>) => {
    if ("id" in data) void answer(data).then((reply) => postMessage(reply));
  });
}

/** After a trap or an overflow of the stack, WebAssembly's memory is in no state to go on. */
function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}
