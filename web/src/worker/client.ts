import wasmUrl from "../../../wasm/pkg/dixel_bg.wasm?url";
import { messageOf } from "../ui/format";
import type { DixelCalls, Startup } from "./dixel.worker";
import { WorkerClient } from "./rpc";

let startup: Promise<Startup> | undefined;

async function compileWasm(): Promise<Startup> {
  try {
    const response = await fetch(wasmUrl);
    const canStream = response.headers.get("content-type") === "application/wasm";
    const module = canStream
      ? await WebAssembly.compileStreaming(response)
      : await WebAssembly.compile(await response.arrayBuffer());
    return { module };
  } catch (error) {
    startup = undefined;
    return { failure: `its WebAssembly could not be loaded: ${messageOf(error)}` };
  }
}

/** A client with a worker of its own. */
function createDixelClient(): WorkerClient<DixelCalls> {
  return new WorkerClient(() => {
    const worker = new Worker(new URL("./dixel.worker.ts", import.meta.url), { type: "module" });
    void (startup ??= compileWasm()).then((message) => worker.postMessage(message));
    return worker;
  });
}

/** The worker that holds the trace. It is replaced whenever a slow compile is overtaken by an edit. */
export const compiler = createDixelClient();

/** Reads containers, files, links and flags. It has a worker of its own, which no compile holds up or cancels. */
export const reader = createDixelClient();

/** Runs a one-off job in a worker of its own, where no compile can hold it up or cancel it. */
export function withSpareWorker<T>(job: (worker: WorkerClient<DixelCalls>) => Promise<T>): Promise<T> {
  const worker = createDixelClient();
  return job(worker).finally(() => worker.cancel());
}
