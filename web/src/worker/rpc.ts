/** Typed calls into a worker that may be cancelled, hang or trap, and is then replaced. */

import { signal } from "@preact/signals";
import { Cancelled, type Calls, type Reply, type Request, WorkerFailure } from "./protocol";

interface Pending {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export class WorkerClient<Api extends Calls> {
  /** Counts replacements. Whatever the old worker held is gone when this changes. */
  readonly generation = signal(0);
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private watchdog?: ReturnType<typeof setTimeout>;

  /** A worker is made on the first call, and counts as hung after `patience` ms without an answer. */
  constructor(
    private readonly spawn: () => Worker,
    private readonly patience = 30_000,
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
      this.replace(new WorkerFailure(event.message || "its code could not be fetched"));
    };
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.outcome === "trapped") return this.replace(new WorkerFailure(reply.message));
    const pending = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    this.watch();
    if (reply.outcome === "returned") pending?.resolve(reply.value as never);
    else pending?.reject(reply.outcome === "cancelled" ? new Cancelled() : new Error(reply.message));
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.pending.size === 0) return;
    const hung = () =>
      this.replace(new WorkerFailure(`it gave no answer for ${this.patience / 1000} seconds`));
    this.watchdog = setTimeout(hung, this.patience);
  }

  /** The call that was running gets `reason`; those queued behind it are cancelled. */
  private replace(reason: Error): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = undefined;
    [...this.pending.values()].forEach(({ reject }, index) => reject(index === 0 ? reason : new Cancelled()));
    this.pending.clear();
    this.watch();
    this.generation.value++;
  }
}
