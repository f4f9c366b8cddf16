/** Installs the service worker, and offers a new version when one has been fetched. */

import { isEmbedded } from "../state/layout";
import { notify } from "../state/notices";
import { loaded, loadWhole } from "../worker/modules";

const updateInterval = 60 * 60 * 1000;

function offerUpdate(waiting: ServiceWorker): void {
  function update() {
    // Another tab may have let it take over already.
    if (waiting.state !== "installed") return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("update");
  }
  notify({
    text: "A new version of Dixel is ready.",
    lasting: true,
    action: { label: "Update", run: update },
  });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./service-worker.js");
  const check = () =>
    registration.waiting && navigator.serviceWorker.controller && offerUpdate(registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
  setInterval(() => void registration.update().catch(() => undefined), updateInterval);
}

export function startOffline(): void {
  if (import.meta.env.DEV || isEmbedded || !("serviceWorker" in navigator)) return;
  // Caching fetches every file, so it waits until the largest are in the browser's own cache.
  // Where the browser refuses, as in some private windows, the page simply needs the network.
  loaded.subscribe((part) => void (part === "whole" && register().catch(() => undefined)));
  // If this fails, whoever next needs the module tries again, and tells the user.
  loadWhole().catch(() => undefined);
}
