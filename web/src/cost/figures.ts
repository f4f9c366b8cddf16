/** The figures by which a shader's cost is told. */

import type { Cost, Counts } from "../api";

export const kinds: [kind: keyof Counts, label: string, short: string][] = [
  ["arithmetic", "Arithmetic", "ALU"],
  ["transcendental", "Transcendental", "Tr"],
  ["samples", "Samples", "Tex"],
  ["loads", "Loads", "Ld"],
  ["stores", "Stores", "St"],
  ["branches", "Branches", "Br"],
];

export const total = (counts: Counts) => kinds.reduce((sum, [kind]) => sum + counts[kind], counts.other);

export const figures: [label: string, of: (cost: Cost) => number | undefined][] = [
  ["Instructions", ({ counts }) => total(counts)],
  ...kinds.map(([kind, label]): (typeof figures)[number] => [label, ({ counts }) => counts[kind]]),
  ["Peak live values", ({ peakLiveValues }) => peakLiveValues],
  ["Local bytes", ({ localBytes }) => localBytes],
  ["Shared bytes", ({ sharedBytes }) => sharedBytes],
];
