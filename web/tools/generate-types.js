// Writes types/openapi.d.ts from the description that the server itself gives.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import openapiTS, { astToString } from "openapi-typescript";

/** @param {NodeJS.ReadableStream} output The server's. */
async function addressIn(output) {
  for await (const line of createInterface(output)) {
    const address = line.match(/http:\/\/[\d.]+:\d+/);
    if (address) return address[0];
  }
  throw new Error("The server ended without printing its address.");
}

const program = process.env.TICTACTELL ?? "../target/debug/tictactell";
const server = spawn(program, ["serve", "--port", "0", "--store", "memory"], {
  stdio: ["ignore", "pipe", "inherit"],
  timeout: 60_000,
});
try {
  await once(server, "spawn");
  const description = new URL("/openapi.json", await addressIn(server.stdout));
  const types = await openapiTS(description, { defaultNonNullable: false });
  await writeFile("types/openapi.d.ts", astToString(types));
} finally {
  server.kill();
}
