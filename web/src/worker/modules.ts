/** Downloads the WebAssembly: first its core, which is all that an edit needs, and then the rest. */

import { signal } from "@preact/signals";
import coreUrl from "../../../wasm/pkg/dixel_bg.wasm?url";
import restUrl from "../../../wasm/pkg/dixel_rest.wasm?url";
import { join } from "./join";

/** How much of the WebAssembly is ready. */
export const loaded = signal<"nothing" | "core" | "whole">("nothing");

/** Every caller shares one attempt. After a failure, the next caller tries again. */
function shared<T>(attempt: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () =>
    (running ??= attempt().catch((error) => {
      running = undefined;
      throw error;
    }));
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

const bytesOf = async (response: Response) => new Uint8Array(await response.arrayBuffer());

const core = shared(async () => {
  const response = await download(coreUrl);
  // Browsers keep the machine code only of a streamed module, and stream only what has this type.
  const canStream = response.headers.get("content-type") === "application/wasm";
  const [streamed, bytes] = await Promise.all([
    canStream ? WebAssembly.compileStreaming(response.clone()) : undefined,
    bytesOf(response),
  ]);
  const module = streamed ?? (await WebAssembly.compile(bytes));
  loaded.value = "core";
  return { bytes, module };
});

export const loadCore = async () => (await core()).module;

export const loadWhole = shared(async () => {
  const { bytes } = await core();
  const module = await WebAssembly.compile(join(bytes, await bytesOf(await download(restUrl))));
  loaded.value = "whole";
  return module;
});
