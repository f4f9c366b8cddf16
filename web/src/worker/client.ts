import type { compilerCalls } from "./compiler-calls";
import type { DixelCalls } from "./dixel.worker";
import { loadCore, loadWhole } from "./modules";
import { WorkerClient } from "./rpc";

const spawn = (name: string) => () =>
  new Worker(new URL("./dixel.worker.ts", import.meta.url), { type: "module", name });

/** The worker that holds the trace. It is replaced whenever a slow compile is overtaken by an edit. */
export const compiler = new WorkerClient<typeof compilerCalls>(spawn("compiler"), { load: loadCore });

/** Reads containers, files, links and flags. It has a worker of its own, which no compile holds up or cancels. */
export const reader = new WorkerClient<DixelCalls>(spawn("reader"), { load: loadWhole });

/** Runs a one-off job in a worker of its own, where no compile can hold it up or cancel it. */
export function withSpareWorker<T>(job: (worker: WorkerClient<DixelCalls>) => Promise<T>): Promise<T> {
  const worker = new WorkerClient<DixelCalls>(spawn("spare"), { load: loadWhole });
  return job(worker).finally(() => worker.cancel());
}
