// Follows every link from the demo's own, so that a new page is inspected without being listed.

import assert from "node:assert/strict";

import { inspect, suite } from "./support/index.js";
import { Client } from "./support/server.js";

/** One page stands for all those that differ from it only by an id or a name. */
function kindOf(/** @type {string} */ path) {
  return path.replace(/[0-9a-f-]{36}/, "id").replace(/\/(tools|documents|history|rules|tests)\/(?!new$).+/, "/$1/one");
}

/**
 * Returns the kinds of page that it saw.
 * @param {import("playwright-core").Page} page
 * @param {string} entry
 */
async function tour(page, entry) {
  await page.goto(entry);
  const home = new URL(page.url()).pathname;
  const toVisit = new Map([[home, page.url()]]);
  for (const [kind, address] of toVisit) {
    assert.equal((await page.goto(address))?.status(), 200, address);
    await page.locator("h1").waitFor();
    await page.waitForFunction(() => !document.querySelector(".htmx-request"));
    await inspect(page, `tour${kind.replaceAll("/", "-")}`);
    for (const link of await page.evaluate(() => [...document.querySelectorAll("a[href]:not([download])")].map((a) => a.getAttribute("href")))) {
      const { pathname, href } = new URL(link ?? "", page.url());
      const isPage = pathname.startsWith(home) && !/\/language\/|\/export|\.\w+$/.test(pathname);
      if (isPage && !toVisit.has(kindOf(pathname))) toVisit.set(kindOf(pathname), href);
    }
  }
  return [...toVisit.keys()];
}

suite("a tour of the demo", async (app, test) => {
  const printed = app.server.output();
  for (const [, path, key, body] of printed.matchAll(/^curl \S+?(\/v1\S+) -H 'Authorization: Bearer (\S+)'.* -d '(.*)'$/gm)) {
    await new Client(app.url, key).call("POST", path, JSON.parse(body.replaceAll("'\\''", "'")));
  }
  const entry = (/** @type {string} */ area) => printed.match(`\\S+/${area}/enter/\\S+`)?.[0] ?? assert.fail("no link");

  await test("every page of a tenant's console, in French", async () => {
    const seen = await tour(await app.visitor("fr"), entry("admin"));
    for (const end of ["/requests/id", "/tools/one", "/keywords", "/documents", "/inbox", "/chat", "/settings/audit"]) {
      assert.ok(seen.some((kind) => kind.endsWith(end)), `${end} is not among ${seen}`);
    }
  });

  await test("every page of the operator's, in French", async () => {
    const seen = await tour(await app.visitor("fr"), entry("operator"));
    assert.ok(seen.includes("/operator/traffic/id"), `${seen}`);
  });
}, { flags: ["--demo"] });
