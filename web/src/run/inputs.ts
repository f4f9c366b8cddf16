/** The seed and the edits that make the shader's buffers. They are kept in drafts and links. */

import { computed } from "@preact/signals";
import { compact, fieldsOf } from "../share/session";
import { changeSession, runSettings } from "../state/session";
import type { Inputs } from "./lab";

export const waveSizes = [4, 8, 16, 32, 64, 128];
const mostEdits = 4096;

export const isWord = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 32;

function readEdit(json: unknown): Inputs["edits"] {
  const { buffer, index, value } = fieldsOf(json);
  return typeof buffer === "string" && isWord(index) && typeof value === "string"
    ? [{ buffer, index, value }]
    : [];
}

/** The inputs in untrusted JSON, less whatever has the wrong type. */
export function readInputs(json: unknown): Inputs {
  const { seed, round, pipeline, edits, groups, waveSize } = fieldsOf(json);
  const isTriple = Array.isArray(groups) && groups.length === 3 && groups.every(isWord);
  return compact({
    seed: isWord(seed) ? seed : 0,
    round: isWord(round) ? round : undefined,
    pipeline: typeof pipeline === "string" ? pipeline : undefined,
    edits: Array.isArray(edits) ? edits.slice(-mostEdits).flatMap(readEdit) : [],
    groups: isTriple ? (groups as [number, number, number]) : undefined,
    waveSize: waveSizes.find((size) => size === waveSize),
  });
}

export const inputs = computed(() => readInputs(runSettings.value));

export function changeInputs(changes: Partial<Inputs>): void {
  changeSession({ run: compact({ ...inputs.peek(), ...changes }) });
}

/** Starts afresh from a seed, or from a pipeline's buffers. */
export function resetInputs(origin: { seed: number } | { pipeline: string }): void {
  changeInputs({ round: undefined, pipeline: undefined, edits: [], ...origin });
}

export function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 100_000;
}

/** Sets one value, or with empty text gives it back. The buffers on show are the ones in use from then on. */
export function editValue(round: number, buffer: string, index: number, value: string): void {
  const others = inputs.peek().edits.filter((edit) => edit.buffer !== buffer || edit.index !== index);
  changeInputs({ round, edits: value === "" ? others : [...others, { buffer, index, value }] });
}
