import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { notify } from "../state/notices";

/** A component whose code is fetched when it is first drawn. Until then it draws `Fallback`. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback?: ComponentType,
) {
  const loaded = signal<ComponentType<Props>>();
  let loading: Promise<unknown> | undefined;
  return function Lazy(props: Props) {
    loading ??= load().then((component) => (loaded.value = component), reportMissingCode);
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : Fallback ? <Fallback /> : null;
  };
}

export function reportMissingCode(): void {
  notify({
    tone: "danger",
    text: "A part of the page could not be fetched. Check the connection, then reload: your draft is kept.",
    action: { label: "Reload", run: () => location.reload() },
  });
}
