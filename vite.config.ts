import { defineConfig } from "vite";
import { contentSecurityPolicy } from "./web/build/content-security-policy.ts";
import { firstView } from "./web/build/first-view-plugin.ts";
import { serviceWorker } from "./web/build/service-worker-plugin.ts";

export default defineConfig({
  root: "web",
  // Relative URLs let the page live under any path of a static host.
  base: "./",
  cacheDir: "../target/vite",
  plugins: [firstView(), contentSecurityPolicy(), serviceWorker()],
  worker: { format: "es" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: ["chrome123", "firefox126", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // The editor and the first view make up the first chunk. The benchmark watches its compressed size.
    chunkSizeWarningLimit: 700,
  },
});
