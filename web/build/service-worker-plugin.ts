import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Writes the service worker, headed by the list of built files and a hash that changes with any of them. */
export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    enforce: "post",
    generateBundle(_, bundle) {
      const hash = createHash("sha256");
      const files = Object.keys(bundle).sort();
      for (const output of files.map((file) => bundle[file]!)) {
        hash.update(output.type === "chunk" ? output.code : output.source);
      }
      const build = { version: hash.digest("hex").slice(0, 16), files };
      const code = readFileSync(new URL("../src/offline/service-worker.js", import.meta.url), "utf8");
      this.emitFile({
        type: "asset",
        fileName: "service-worker.js",
        source: `self.build = ${JSON.stringify(build)};\n${code}`,
      });
    },
  };
}
