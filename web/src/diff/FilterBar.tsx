import type { Signal } from "@preact/signals";
import { showDeclarations, showOtherMetadata } from "../state/preferences";

const filters: [label: string, title: string, isShown: Signal<boolean>][] = [
  ["Declarations", "Named types, functions without a body, and groups of attributes", showDeclarations],
  ["Other metadata", "All but !dx.* and what that refers to, which always stays", showOtherMetadata],
];

/** Chooses what the final listing shows beside the code. */
export function FilterBar() {
  return (
    <div class="filter-bar" role="group" aria-label="Show">
      {filters.map(([label, title, isShown]) => (
        <label key={label} class="checkbox" title={title}>
          <input type="checkbox" checked={isShown.value} onChange={() => (isShown.value = !isShown.value)} />
          {label}
        </label>
      ))}
    </div>
  );
}
