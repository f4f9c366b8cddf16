import { defineConfig } from "vite";
import { contentSecurityPolicy } from "./web/build/content-security-policy.ts";
import { serviceWorker } from "./web/build/service-worker-plugin.ts";

export default defineConfig({
  root: "web",
  // Relative URLs let the page live under any path of a static host.
  base: "./",
  cacheDir: "../target/vite",
  plugins: [contentSecurityPolicy(), serviceWorker()],
  worker: { format: "es" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: ["chrome123", "firefox126", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
