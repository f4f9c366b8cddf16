/** Which panes, tabs and dialogs are showing. */

import { batch, computed, signal } from "@preact/signals";
import { presenting } from "./preferences";

export const paneIds = ["source", "passes", "diff", "details", "container"] as const;
export type PaneId = (typeof paneIds)[number];
export type DetailsTab = "pass" | "problems" | "value" | "run";
export type ExportKind = "report" | "command" | "test" | "repro";

const phoneQuery = matchMedia("(max-width: 820px)");
export const isPhone = signal(phoneQuery.matches);
phoneQuery.addEventListener("change", () => (isPhone.value = phoneQuery.matches));

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The pane that was used last. A phone shows only this one. */
export const activePane = signal<PaneId>("diff");
export const detailsTab = signal<DetailsTab>("pass");
export const showGraph = signal(false);
export const dialog = signal<"share" | "shortcuts" | "about" | ExportKind>();

const maximized = signal<PaneId>();

export const visiblePanes = computed((): readonly PaneId[] => {
  if (isPhone.value) return [activePane.value];
  if (maximized.value) return [maximized.value];
  if (isEmbedded) return ["passes", "diff"];
  if (!presenting.value) return paneIds;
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
  });
}

export function showDetails(tab: DetailsTab): void {
  detailsTab.value = tab;
  showPane("details");
}

export function closeDialog(): void {
  dialog.value = undefined;
}
