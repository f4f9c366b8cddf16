/** The page's end of the worker that runs and reduces shaders. */

import { loadWhole } from "../worker/modules";
import { WorkerClient } from "../worker/rpc";
import type { LabCalls } from "./lab.worker";

export type Inputs = Parameters<LabCalls["check"]>[2];
export type Report = ReturnType<LabCalls["check"]>;
export type Preview = Report["preview"];
export type Table = Preview["tables"][number];
export type Goal = Parameters<LabCalls["startReducing"]>[1];
export type Reduction = ReturnType<LabCalls["reduceFor"]>;

/** Long work can be cancelled, so the worker is given plenty of time. */
const patience = 300_000;

/** A client with a worker of its own. */
export function createLab(): WorkerClient<LabCalls> {
  return new WorkerClient(() => new Worker(new URL("./lab.worker.ts", import.meta.url), { type: "module" }), {
    patience,
    load: loadWhole,
  });
}
