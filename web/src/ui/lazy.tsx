import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { reportMissingCode } from "../state/notices";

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
