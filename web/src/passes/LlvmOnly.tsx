/** Switches between Dixel's backend and the passes that LLVM's has. */

import { computed } from "@preact/signals";
import { llvmVersion } from "../app/facts";
import { about } from "../state/compilation";
import { options, setOptions } from "../state/session";

const llvmPipeline = computed(() =>
  (about.value?.passes ?? [])
    .filter(({ inPipeline, likeness }) => inPipeline && likeness === "exact")
    .map(({ spelling }) => spelling)
    .join(","),
);

export const isLlvmOnly = computed(() => options.value.passes === llvmPipeline.value);

export function LlvmOnly() {
  const choose = (isOn: boolean) =>
    setOptions({
      passes: isOn ? llvmPipeline.peek() : undefined,
      startAfter: undefined,
      stopAfter: undefined,
    });
  return (
    <label
      class="checkbox llvm-only"
      title={`Run just the passes of LLVM ${llvmVersion}’s backend, and none that Dixel adds. The result may be invalid DXIL.`}
    >
      <input
        type="checkbox"
        checked={isLlvmOnly.value}
        onChange={(event) => choose(event.currentTarget.checked)}
      />
      <span class="truncate">LLVM’s passes only</span>
    </label>
  );
}
