import { fileURLToPath } from "node:url";
import { type Plugin, runnerImport } from "vite";

const name = "virtual:first-view";

/** Runs the compiler on the first example, so that the page can show that before the compiler has arrived. */
export function firstView(): Plugin {
  return {
    name: "first-view",
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    async load(id) {
      if (id !== `\0${name}`) return undefined;
      const path = fileURLToPath(new URL("../src/first-view/record.ts", import.meta.url));
      const { module, dependencies } = await runnerImport<typeof import("../src/first-view/record")>(path);
      for (const file of dependencies) this.addWatchFile(file.replace(/\?.*/, ""));
      return `export default JSON.parse(${JSON.stringify(JSON.stringify(module.recordFirstView()))});`;
    },
  };
}
