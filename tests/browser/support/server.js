// The real binary, on a port and a database of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY = process.env.BINARY ?? fileURLToPath(new URL("../../../target/debug/turnout", import.meta.url));
const OPERATOR_TOKEN = "the operator's token, for tests";

/** One caller of the API. */
export class Client {
  /**
   * @param {string} url
   * @param {string} key
   */
  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object | string} [body] A string is sent as TOML.
   */
  send(method, path, body) {
    const isToml = typeof body === "string";
    return fetch(this.url + path, {
      method,
      headers: { Authorization: `Bearer ${this.key}`, "Content-Type": isToml ? "application/toml" : "application/json" },
      body: isToml ? body : JSON.stringify(body),
    });
  }

  /**
   * The JSON reply to a call that must succeed.
   * @param {Parameters<Client["send"]>} request
   */
  async call(...request) {
    const response = await this.send(...request);
    const text = await response.text();
    assert.ok(response.ok, `${response.status}: ${text}`);
    return JSON.parse(text || "null");
  }
}

/**
 * @param {string[]} flags
 * @param {Record<string, string>} variables
 */
export async function startServer(flags, variables) {
  const folder = await mkdtemp(join(tmpdir(), "turnout-browser-"));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(folder, 0o711);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TURNOUT_"));
  const env = {
    ...Object.fromEntries(inherited),
    TURNOUT_DATA_DIR: folder,
    TURNOUT_LISTEN: "127.0.0.1:0",
    TURNOUT_OPERATOR_TOKEN: OPERATOR_TOKEN,
    TURNOUT_ALLOW_HOSTS: "127.0.0.1",
    ...variables,
  };
  const server = spawn(BINARY, ["serve", ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  let output = "";
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    createInterface(server.stdout).on("line", (line) => {
      output += `${line}\n`;
      const url = line.match(/listening on (\S+)/)?.[1];
      if (url) resolve(url);
    });
    ended.then(() => reject(new Error("the server ended")), reject);
  });
  return {
    url,
    binary: BINARY,
    env,
    operator: new Client(url, OPERATOR_TOKEN),
    output: () => output,
    async stop() {
      server.kill();
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}
