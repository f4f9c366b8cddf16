/** A static host for the built page, and the command-line program to compare it with. */

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));

/** Every test runs under a sub-path, as on GitHub Pages. */
const subPath = "/some/where/";

const mediaTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** Files to serve in place of the built ones, by their path under `url`. */
  overrides: Map<string, string>;
  close(): Promise<void>;
}

export async function serveSite(): Promise<Site> {
  const overrides = new Map<string, string>();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    if (!pathname.startsWith(subPath)) return void response.writeHead(404).end();
    const file = pathname.slice(subPath.length) || "index.html";
    Promise.resolve(overrides.get(file) ?? readFile(join(root, "dist/web", file))).then(
      (body) =>
        response.writeHead(200, { "content-type": mediaTypes[extname(file)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    overrides,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export const dixelPath = process.env.DIXEL_BIN ?? join(root, "target/debug/dixel");

/** Runs the `dixel` program and gives its standard output. */
export function dixel(args: string[], input?: string | Uint8Array): Buffer {
  return execFileSync(dixelPath, args, { input, maxBuffer: 1 << 28, stdio: "pipe" });
}
