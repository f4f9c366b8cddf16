/** Typed calls into a worker that may be cancelled, hang or trap, and is then replaced. */

import { signal } from "@preact/signals";
import { messageOf } from "../ui/format";
import { Cancelled, type Calls, LoadFailure, type Reply, type Request, WorkerFailure } from "./protocol";

interface Pending {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

interface Settings {
  /** The worker counts as hung after this many ms without an answer. */
  patience?: number;
  /** Gives the WebAssembly that the worker waits for. */
  load?: () => Promise<WebAssembly.Module>;
}

type StandIn<Api extends Calls> = {
  [Name in keyof Api]?: (...args: Parameters<Api[Name]>) => Awaited<ReturnType<Api[Name]>> | undefined;
};

export class WorkerClient<Api extends Calls> {
  /** Counts replacements. Whatever the old worker held is gone when this changes. */
  readonly generation = signal(0);
  /** Gives the answers that it knows until the worker first answers or fails. The worker still gets every call. */
  standIn?: StandIn<Api>;
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private isLoading = false;
  private nextId = 0;
  private watchdog?: ReturnType<typeof setTimeout>;

  /** A worker is made on the first call. */
  constructor(
    private readonly spawn: () => Worker,
    private readonly settings: Settings = {},
  ) {}

  /** Rejects with `Cancelled`, with `WorkerFailure`, or with the error that the call threw. */
  call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      const request: Request = { id: this.nextId++, name, args };
      (this.worker ??= this.start()).postMessage(request);
      this.pending.set(request.id, { resolve, reject });
      if (this.pending.size === 1) this.watch();
      const known = this.standIn?.[name]?.(...args);
      if (known !== undefined) resolve(known);
    });
  }

  /** Stops whatever is running. The next call gets a new worker. */
  cancel(): void {
    this.replace(new Cancelled());
  }

  private start(): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.replace(
        event.message ? new WorkerFailure(event.message) : new LoadFailure("its code could not be fetched"),
      );
    };
    this.isLoading = !!this.settings.load;
    this.settings.load?.().then(
      (module) => {
        if (worker !== this.worker) return;
        worker.postMessage({ module });
        this.isLoading = false;
        this.watch();
      },
      (error) => {
        const failure = new LoadFailure(`its WebAssembly could not be loaded: ${messageOf(error)}`);
        if (worker === this.worker) this.replace(failure);
      },
    );
    return worker;
  }

  private receive(reply: Reply): void {
    this.standIn = undefined;
    if (reply.outcome === "trapped") return this.replace(new WorkerFailure(reply.message));
    const pending = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    this.watch();
    if (reply.outcome === "returned") pending?.resolve(reply.value as never);
    else pending?.reject(reply.outcome === "cancelled" ? new Cancelled() : new Error(reply.message));
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    // A slow network is no hang.
    if (this.pending.size === 0 || this.isLoading) return;
    const { patience = 30_000 } = this.settings;
    const hung = () => this.replace(new WorkerFailure(`it gave no answer for ${patience / 1000} seconds`));
    this.watchdog = setTimeout(hung, patience);
  }

  /** The call that was running gets `reason`; those queued behind it are cancelled, unless none could run. */
  private replace(reason: Error): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = this.standIn = undefined;
    const ofQueued = reason instanceof LoadFailure ? reason : new Cancelled();
    [...this.pending.values()].forEach(({ reject }, index) => reject(index === 0 ? reason : ofQueued));
    this.pending.clear();
    this.watch();
    this.generation.value++;
  }
}
