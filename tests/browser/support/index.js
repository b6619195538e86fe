// A server and a Chromium for one test file. Each test takes a tenant of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { test as nodeTest } from "node:test";
import { setTimeout } from "node:timers/promises";

import { chromium } from "playwright-core";

import { WIDE } from "./inspect.js";
import { Client, startServer } from "./server.js";

export { inspect } from "./inspect.js";

export const PASSWORD = "correct horse battery";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/**
 * Waits for what no locator can, such as a state in the API.
 * @param {() => Promise<unknown>} holds
 */
export async function eventually(holds) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `never true: ${holds}`);
    await setTimeout(100);
  }
}

/**
 * Runs a file's tests in order, as `suite("keys", async (app, test) => { await test("…", …) })`.
 * A script error, or a breach of the content security policy, fails the test that caused it.
 * @param {string} name
 * @param {(app: App, test: (name: string, run: () => Promise<void>) => Promise<void>) => Promise<void>} tests
 * @param {{ flags?: string[], env?: Record<string, string> }} [options]
 */
export function suite(name, tests, { flags = [], env = {} } = {}) {
  nodeTest(name, async (context) => {
    const server = await startServer(flags, env);
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-blink-features=WebMCP"] });
    const app = new App(server, browser);
    try {
      await tests(app, (name, run) =>
        context.test(name, async () => {
          try {
            await run();
            assert.deepEqual(app.faults, []);
          } finally {
            app.faults.length = 0;
            await Promise.all(browser.contexts().map((windows) => windows.close()));
          }
        }),
      );
    } finally {
      await browser.close();
      await server.stop();
    }
  });
}

class App {
  /** @type {string[]} */
  faults = [];

  /**
   * @param {Awaited<ReturnType<typeof startServer>>} server
   * @param {import("playwright-core").Browser} browser
   */
  constructor(server, browser) {
    this.server = server;
    this.url = server.url;
    this.browser = browser;
  }

  /** A browser of its own, with no cookie. It says yes to every question. */
  async visitor(locale = "en-GB") {
    const context = await this.browser.newContext({ baseURL: this.url, locale, viewport: WIDE, reducedMotion: "reduce" });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("dialog", (dialog) => dialog.accept());
    context.on("weberror", (error) => this.faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    return context.newPage();
  }

  /**
   * Follows an invitation or a reset link.
   * @param {string} link
   * @param {string} [locale]
   */
  async join(link, locale) {
    const page = await this.visitor(locale);
    await page.goto(link);
    await page.locator("[name=password]").fill(PASSWORD);
    await page.locator("form button").click();
    await page.waitForURL((url) => !url.pathname.includes("/join/"));
    return page;
  }

  /**
   * A signed-in operator.
   * @param {string} [locale]
   */
  async operator(locale) {
    const { binary, env } = this.server;
    const printed = execFileSync(binary, ["reset-operator", "operator@example.com"], { env, encoding: "utf8" });
    return this.join(printed.slice(printed.indexOf("/operator/join/")).trim(), locale);
  }

  /** A new tenant: `api` holds its admin key, and `member` signs a new member in. */
  async tenant(name = "Acme") {
    const { id, admin_key } = await this.server.operator.call("POST", "/v1/tenants", { name });
    /**
     * @param {"viewer" | "editor" | "owner"} role
     * @param {string} [locale]
     */
    const member = async (role, locale, email = `${role}-${randomUUID().slice(0, 4)}@example.com`) => {
      const { path } = await this.server.operator.call("POST", `/v1/tenants/${id}/invitations`, { email, role });
      return this.join(path, locale);
    };
    return { id, api: new Client(this.url, admin_key), member };
  }
}
