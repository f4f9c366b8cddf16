/** Which panes, tabs and dialogs are showing. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { presenting } from "./preferences";

export const paneIds = ["source", "passes", "diff", "details", "container"] as const;
export type PaneId = (typeof paneIds)[number];
export const detailsTabs = ["picture", "cost", "test", "problems", "run", "value", "lesson"] as const;
export type DetailsTab = (typeof detailsTabs)[number];
export type ExportKind = "report" | "command" | "test" | "repro";

function matches(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const result = signal(list.matches);
  list.addEventListener("change", () => (result.value = list.matches));
  return result;
}

export const isPhone = matches("(max-width: 820px)");
export const isWide = matches("(min-width: 1280px)");

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The pane that was used last. A phone shows only this one. */
export const activePane = signal<PaneId>("diff");
/** Until the user chooses one, the tab is the one that suits the shader. */
export const detailsTab = signal<DetailsTab>();
export const showGraph = signal(false);
export const dialog = signal<"share" | "compare" | "shortcuts" | "about" | ExportKind>();

/** The same panes, arranged for reading passes, the final DXIL, or a container. */
export type Layout = "passes" | "output" | "container";
export const layout = signal<Layout>("passes");

const panesOf = (which: Layout): readonly PaneId[] =>
  ({
    passes: paneIds.filter((id) => id !== "container" || isWide.value),
    output: ["source", "details", "diff"] as const,
    container: ["source", "details", "container"] as const,
  })[which];

const maximized = signal<PaneId>();

export const visiblePanes = computed((): readonly PaneId[] => {
  if (isPhone.value) return [activePane.value];
  if (maximized.value) return [maximized.value];
  if (isEmbedded) return ["passes", "diff"];
  if (!presenting.value) return panesOf(layout.value);
  const extra = activePane.value;
  return extra === "passes" || extra === "diff" ? ["passes", "diff"] : ["passes", "diff", extra];
});

export function isMaximized(pane: PaneId): boolean {
  return maximized.value === pane;
}

export function toggleMaximized(pane: PaneId): void {
  maximized.value = isMaximized(pane) ? undefined : pane;
}

/** Brings a pane into view, whatever the layout. */
export function showPane(pane: PaneId): void {
  batch(() => {
    activePane.value = pane;
    if (!isMaximized(pane)) maximized.value = undefined;
    if (!panesOf(layout.value).includes(pane)) layout.value = pane === "container" ? "container" : "passes";
  });
}

export function chooseLayout(next: Layout): void {
  batch(() => {
    layout.value = next;
    maximized.value = undefined;
    activePane.value = next === "container" ? "container" : "diff";
  });
}

export function showDetails(tab: DetailsTab): void {
  detailsTab.value = tab;
  showPane("details");
}

export function closeDialog(): void {
  dialog.value = undefined;
}
