/** What the editor says beside the lines of the file in view. */

import { computed } from "@preact/signals";
import { cost } from "../cost/state";
import { probed } from "../picture/state";
import { fileIndexOf, language, remarks } from "../state/compilation";
import { activeFile } from "../state/session";
import { showsOutput, sourceHue } from "../state/stages";
import type { IsShown, LineNote } from "./decorations";

export const isShown: IsShown = ({ file }) => fileIndexOf(file) === activeFile.value;

const mostNotes = 2000;

/** There is little room beside a line. The Picture tab has every digit. */
const rounded = (value: string) =>
  value.replace(/\d+\.\d{4,}/g, (digits) => String(+Number(digits).toPrecision(3)));

export const lineNotes = computed((): LineNote[] => {
  const hues =
    showsOutput.value && language.value === "hlsl" ? (cost.value?.lines ?? []).filter(isShown) : [];
  const values = probed.value?.probe.variables.filter(isShown) ?? [];
  const declined = new Map(
    remarks.value.flatMap(({ message, source }) =>
      source && isShown(source) ? [[source.line, message]] : [],
    ),
  );
  return [
    ...values.map(({ line, name, value }) => ({ line, text: `${name} = ${rounded(value)}` })),
    ...Array.from(declined, ([line, text]) => ({ line, text, kind: "remark" as const })),
    ...hues.map(({ line }) => ({ line, hue: sourceHue(line) })),
  ].slice(0, mostNotes);
});
