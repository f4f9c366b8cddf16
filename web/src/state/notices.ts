/** Short messages that float over the page. */

import { signal } from "@preact/signals";
import { messageOf } from "../ui/format";
import type { Tone } from "../ui/Status";
import { Cancelled, LoadFailure, WorkerFailure } from "../worker/protocol";

export interface Notice {
  text: string;
  tone?: Tone;
  action?: { label: string; run: () => void };
  /** Stays until it is dismissed, as errors always do. */
  lasting?: boolean;
}

export const notices = signal<readonly Notice[]>([]);

const lifetime = 8000;
const stays = (notice: Notice) => notice.lasting || notice.tone === "danger";

/** Shows `notice` in place of any passing one. */
export function notify(notice: Notice): void {
  const kept = notices.peek().filter((other) => stays(other) && other.text !== notice.text);
  notices.value = [...kept.slice(-2), notice];
  if (!stays(notice)) setTimeout(() => dismiss(notice), lifetime);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Removes the messages that were about the input that is being left. */
export function dismissPassing(): void {
  notices.value = notices.peek().filter(stays);
}

export function reportMissingCode(): void {
  notify({
    tone: "danger",
    text: "A part of the page could not be fetched. Check the connection, then reload: your draft is kept.",
    action: { label: "Reload", run: () => location.reload() },
  });
}

/** The handler for a rejected call into a worker. */
export function reportFailure(error: unknown): void {
  if (error instanceof Cancelled) return;
  if (error instanceof LoadFailure) return reportMissingCode();
  const text =
    error instanceof WorkerFailure
      ? `Dixel's worker stopped (${error.message}) and was replaced. Your text is safe.`
      : messageOf(error);
  notify({ tone: "danger", text });
}
