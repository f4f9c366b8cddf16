/** How this user likes the page. None of it goes into a link. */

import { computed, type Signal, signal } from "@preact/signals";
import { readStored, store } from "./storage";

function remembered<T>(key: string, initial: T): Signal<T> {
  const stored = readStored(key);
  const preference = signal(stored !== null && typeof stored === typeof initial ? (stored as T) : initial);
  preference.subscribe((value) => store(key, value === initial ? undefined : value));
  return preference;
}

export const theme = remembered<"system" | "light" | "dark">("theme", "system");
/** "auto" is side by side where there is room for it. */
export const diffLayout = remembered<"auto" | "split" | "unified">("diffLayout", "auto");
export const wrapDiff = remembered("wrapDiff", true);
export const shortenNames = remembered("shortenNames", true);
export const wrapSource = remembered("wrapSource", false);
export const foldUnchanged = remembered("foldUnchanged", true);
export const showDeclarations = remembered("showDeclarations", true);
export const showOtherMetadata = remembered("showOtherMetadata", true);
export const foldIdlePasses = remembered("foldIdlePasses", true);
export const explainPass = remembered("explainPass", false);
export const splitShares = remembered<Record<string, number>>("splitShares", {});

export const presenting = signal(false);
/** The style sheet's `--line-code`, in pixels. */
export const codeLineHeight = computed(() => (presenting.value ? 27 : 18));
