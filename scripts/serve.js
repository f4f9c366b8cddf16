#!/usr/bin/env node
// Serves the built page.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = "usage: dixel-playground [--port NUMBER] [--host ADDRESS]";
const USUAL_PORT = 8080;

function readFlags() {
  try {
    return parseArgs({
      options: {
        port: { type: "string", default: process.env.PORT },
        host: { type: "string", default: "127.0.0.1" },
        help: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    return fail(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}\n${USAGE}`);
  process.exit(1);
}

const flags = readFlags();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
const port = Number(flags.port ?? USUAL_PORT);
if (!Number.isInteger(port) || port < 0 || port > 65535) fail(`'${flags.port}' is not a port`);

// `dev` looks files up on each request, so a rebuild shows without a restart.
const server = createServer(
  sirv(fileURLToPath(new URL("../dist/web", import.meta.url)), { dev: true, etag: true }),
);
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && flags.port === undefined) server.listen(0, flags.host);
  else fail(error.message);
});
server.listen(port, flags.host, () => {
  const { port: chosen } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const host = flags.host.includes(":") ? `[${flags.host}]` : flags.host;
  console.log(`Dixel is at http://${host}:${chosen}/`);
});
