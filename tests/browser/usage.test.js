import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import { inspect, suite } from "./support/index.js";

const THEME = `
[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "From nine to six."

[[rules]]
tool = "hours"
patterns = ["what's the opening time"]

[[keywords]]
words = ["compare"]
complexity = "react"
`;
const RULE = "what's the opening time";
const MARKUP = '=1+1 compare <img src=x onerror="alert(1)"> et l’été';

/**
 * A tenant with 60 requests answered by a rule, one by a model, and one that failed.
 * @param {Parameters<Parameters<typeof suite>[1]>[0]} app
 */
async function busyTenant(app) {
  const model = createServer((_, response) => {
    const choice = { message: { role: "assistant", content: "They differ." }, finish_reason: "stop" };
    response.writeHead(200, { "Content-Type": "application/json", Connection: "close" });
    response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 900, completion_tokens: 100 } }));
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (model.address());
  const tenant = await app.tenant("Busy shop");
  const provider = { base_url: `http://127.0.0.1:${port}/v1`, model: "small", rates: { input_price: 10, output_price: 10 } };
  await tenant.api.call("PUT", "/v1/providers/default", provider);
  await tenant.api.call("PUT", "/v1/themes/shop", THEME);
  for (let n = 0; n < 60; n++) await tenant.api.call("POST", "/v1/themes/shop/ask", { text: RULE });
  await tenant.api.call("POST", "/v1/themes/shop/ask", { text: MARKUP, user: "ann" });
  await once(model.close(), "close");
  assert.equal((await tenant.api.send("POST", "/v1/themes/shop/ask", { text: "compare in vain" })).status, 502);
  return tenant;
}

suite("usage", async (app, test) => {
  await test("the first-run checklist ends in a command that works as shown", async () => {
    const tenant = await app.tenant();
    const page = await tenant.member("owner");
    await page.getByText("The command appears here").waitFor();
    await tenant.api.call("PUT", "/v1/themes/shop", THEME);
    await page.reload();
    await page.getByRole("button", { name: "Create a key" }).click();
    await page.getByText("will not be shown again").waitFor();
    await inspect(page, "first-run");

    const reply = execSync(await page.locator(".copy pre").innerText(), { encoding: "utf8", stdio: "pipe" });
    assert.equal(JSON.parse(reply).answer, "From nine to six.");
    await page.getByRole("link", { name: "Overview" }).click();
    await page.locator(".stat", { hasText: "With no LLM call" }).getByText("100%").waitFor();
    assert.equal(await page.locator(".checklist").count(), 0);
  });

  const busy = await busyTenant(app);

  await test("figures and bars lead to the requests behind them", async () => {
    const page = await busy.member("viewer");
    await page.getByRole("row", { name: "Cost 0.01 ≈ 0.61 ≈ 0.6" }).waitFor();
    await page.getByRole("row", { name: "Energy unknown unknown unknown" }).waitFor();
    await inspect(page, "overview");

    await page.getByLabel("Period").selectOption("day");
    await page.waitForURL(/period=day/);
    await page.getByRole("group", { name: "Errors" }).getByRole("link").click();
    await page.getByRole("link", { name: "compare in vain" }).waitFor();
    assert.equal(await page.locator(".log tbody tr").count(), 1);
    assert.equal(await page.getByLabel("Status").inputValue(), "error");
  });

  await test("the log pages, keeps its filters in the address, and shows a trail", async () => {
    const page = await busy.member("editor");
    await page.goto("/admin/requests");
    await inspect(page, "requests");
    await page.getByLabel("Stage").selectOption("rule");
    await page.waitForURL(/stage=rule/);
    await page.getByRole("link", { name: "Older" }).click();
    await page.getByRole("link", { name: "Newest" }).waitFor();
    assert.equal(await page.locator(".log tbody tr").count(), 10);

    await page.goto("/admin/requests?q=ETE&from=yesterday");
    await page.locator(".field", { hasText: "From (UTC)" }).getByText("must be a date").waitFor();
    await inspect(page, "requests-mistake");
    await page.getByLabel("From (UTC)").clear();
    await page.getByRole("button", { name: "Filter" }).click();
    await page.getByRole("link", { name: MARKUP }).click();
    await page.locator(".trail").getByText("900 → 100 tokens").waitFor();
    await inspect(page, "request");
    const tester = await page.getByRole("link", { name: "Open in tester" }).getAttribute("href");
    assert.equal(new URL(tester ?? "", app.url).searchParams.get("text"), MARKUP);
    await page.getByLabel("should have answered").selectOption("hours");
    await page.getByRole("button", { name: "Mark as wrong" }).click();
    await page.getByRole("status").waitFor();
  });

  await test("an export holds every filtered row, and no formula", async () => {
    const page = await busy.member("viewer", "fr-FR");
    await inspect(page, "overview-fr");
    await page.goto("/admin/requests?status=answered");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Exporter en CSV").click()]);
    const lines = (await readFile(await download.path(), "utf8")).trimEnd().split("\n");
    assert.equal(lines.length, 62);
    assert.ok(lines[0].startsWith('\uFEFF"at";"request_id"'));
    assert.ok(lines[1].includes(`;"'${MARKUP.replaceAll('"', '""')}";`), lines[1]);
  });

  await test("an operator sees totals and no text, and sets a limit that the tenant sees", async () => {
    const page = await app.operator();
    await page.goto("/operator/traffic");
    await inspect(page, "traffic");
    await page.getByRole("row", { name: "Busy shop 62" }).getByRole("link").click();
    await page.getByRole("spinbutton", { name: "Themes" }).fill("1.5");
    await page.getByRole("spinbutton", { name: "LLM calls a day" }).fill("1");
    await page.getByRole("button", { name: "Save limits" }).click();
    await page.locator(".field", { hasText: "Themes" }).getByText("whole number").waitFor();
    await page.getByRole("spinbutton", { name: "Themes" }).clear();
    await page.getByRole("button", { name: "Save limits" }).click();
    await page.getByText("Limits changed: Busy shop").waitFor();
    await page.locator(".field", { hasText: "Cost a month" }).getByText("no prices count as 0").waitFor();
    await inspect(page, "traffic-tenant");
    assert.ok(!(await page.content()).includes("compare"));

    const limits = await busy.api.call("GET", "/v1/limits");
    assert.deepEqual([limits.llm_calls_per_day, limits.themes], [1, null]);
    assert.ok(limits.defaults.includes("tokens_per_month"));
    const member = await busy.member("viewer");
    await member.locator("li", { hasText: "LLM calls a day" }).getByText("Used up").waitFor();
  });

  await test("an owner stops logging text, and erases a user", async () => {
    const page = await busy.member("owner");
    await page.goto("/admin/settings/privacy");
    await page.getByLabel("Log the text").uncheck();
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Log policy changed").waitFor();
    assert.equal((await busy.api.call("GET", "/v1/log-policy")).log_text, false);

    await page.getByLabel("identifier").fill("anne");
    await page.getByRole("button", { name: "Erase" }).click();
    await page.getByText("Nothing is stored under").waitFor();
    await inspect(page, "privacy");
    await page.getByLabel("identifier").fill("ann");
    await page.getByRole("button", { name: "Erase" }).click();
    await page.getByText("End user erased").waitFor();
    assert.deepEqual((await busy.api.call("GET", "/v1/requests?user=ann")).requests, []);
  });
});
