/** What the rest of the page knows of a lit test. Its views and its verdicts are loaded when there is one. */

import { batch, computed } from "@preact/signals";
import type { Options } from "../api";
import { compilation } from "../state/compilation";
import { changeSession, inputId, options, setView, view } from "../state/session";

/** In place of a pass's name in a view: the output that the test checks. */
export const checkedKey = "checked";

export const litTest = computed(() =>
  compilation.value?.job.inputId === inputId.value ? compilation.value?.test : undefined,
);
export const chosenRun = computed(() => litTest.value?.runs[litTest.value.chosen]);

const choices = ["triple", "shaderModel", "stage", "validatorVersion", "passes", "startAfter", "stopAfter"];

/** Whether the target and the passes are still those of the RUN line. */
export const isAsWritten = computed(
  () =>
    chosenRun.value !== undefined &&
    (choices as (keyof Options)[]).every((key) => chosenRun.value?.options?.[key] === options.value[key]),
);

export const hasCheckedOutput = computed(() => !!chosenRun.value?.isChecked && !chosenRun.value.missing);

/** A test opens on what it checks. */
export const showsChecked = computed(
  () => hasCheckedOutput.value && (view.value.pass ?? (isAsWritten.value && checkedKey)) === checkedKey,
);

export function chooseRun(command: string): void {
  batch(() => {
    changeSession({ runLine: command, followedRun: "" });
    setView({ pass: undefined, base: undefined, lines: undefined });
  });
}
