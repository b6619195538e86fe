import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import { eventually, inspect, suite } from "./support/index.js";
import { mock } from "./support/mock.js";

const theme = (/** @type {string} */ backend) => `
title = "Corner Shop"
accent = "#ffd400"

[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "We open from <b>nine</b> to six."

[[tools]]
name = "order"
description = "Orders an item."
complexity = "tool"
kind = "http"
method = "POST"
url = "${backend}/orders"
body = { item = "{{ item }}", customer = "{{ user.id }}" }
reply = "Ordered {{ item }}."
input_schema = { type = "object", required = ["item"], properties = { item = { type = "string" } } }

[[rules]]
tool = "hours"
patterns = ["opening hours"]

[[rules]]
tool = "order"
patterns = ["order {item}"]
`;

/**
 * @param {import("playwright-core").Page | import("playwright-core").FrameLocator} page
 * @param {string} text
 */
async function say(page, text) {
  await page.getByLabel("Your message").fill(text);
  await page.getByRole("button", { name: "Send" }).click();
}

suite("the chat", async (app, test) => {
  async function shop() {
    const [tenant, backend] = [await app.tenant(), await mock((response) => response.end("{}"))];
    await tenant.api.call("PUT", "/v1/themes/shop", theme(backend.url));
    const { token } = await tenant.api.call("POST", "/v1/tokens", { user: "u-17" });
    return { ...tenant, token, orders: () => backend.received.map((body) => JSON.parse(body)) };
  }

  await test("a write waits for its confirmation, and a cancelled one never runs", async () => {
    const [{ token, orders }, page] = [await shop(), await app.visitor()];
    await page.goto(`/chat#token=${token}`);
    await page.getByRole("heading", { name: "Corner Shop" }).waitFor();
    assert.equal(page.url(), `${app.url}/chat/shop`);
    await inspect(page, "chat-empty");
    await say(page, "opening hours");
    await page.locator("article", { hasText: "We open from <b>nine</b> to six." }).getByText("No LLM").waitFor();

    await say(page, "order coffee");
    await page.getByRole("button", { name: "Cancel" }).click();
    await say(page, "order green tea");
    await page.getByRole("button", { name: "Confirm" }).waitFor();
    await inspect(page, "chat");
    assert.deepEqual(orders(), []);
    await page.getByRole("button", { name: "Confirm" }).click();
    await page.getByText("Ordered green tea.").waitFor();
    assert.deepEqual(orders(), [{ item: "green tea", customer: "u-17" }]);
  });

  await test("a model's answer shows as it comes, with its sources, and can be marked wrong", async () => {
    const { api, token } = await shop();
    const reader = new EventEmitter();
    const model = await mock(async (response, body) => {
      response.setHeader("Content-Type", JSON.parse(body).stream ? "text/event-stream" : "application/json");
      if (!JSON.parse(body).stream) return response.end(JSON.stringify({ choices: [{ message: { content: "direct" } }] }));
      const piece = (/** @type {string} */ content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
      response.write(piece("You have **thirty days**"));
      await once(reader, "saw");
      return response.end(`${piece(" <img src=x> [1].")}data: [DONE]\n\n`);
    });
    await api.call("PUT", "/v1/providers/default", { base_url: model.url, model: "scripted" });
    const returns = "/v1/themes/shop/documents/returns";
    await api.call("PUT", returns, { title: "Returns", text: "You may return an item within thirty days.", source: "javascript:void 0" });
    await eventually(async () => (await api.call("GET", returns)).status === "ready");

    const page = await app.visitor();
    await page.goto(`/chat/shop#token=${token}`);
    await say(page, "How many days do I have to return an item?");
    await page.locator("strong", { hasText: "thirty days" }).waitFor();
    reader.emit("saw");
    await page.getByText("<img src=x> [1].").waitFor();
    await page.getByText("Sources (").click();
    await page.getByText("You may return an item within thirty days.").waitFor();
    assert.equal(await page.locator("article :is(a, img, .mark)").count(), 0);
    await inspect(page, "chat-sources");
    await page.getByRole("button", { name: "Wrong answer?" }).click();
    await page.getByText("Reported.").waitFor();
  });

  await test("a failure is a plain sentence with its id, and only the console's chat has the cause", async () => {
    const [tenant, backend] = [await app.tenant(), await mock((response) => response.writeHead(500).end())];
    await tenant.api.call("PUT", "/v1/themes/shop", theme(backend.url).replace('method = "POST"', 'method = "POST"\neffect = "read"'));
    const { token } = await tenant.api.call("POST", "/v1/tokens", { user: "u-17" });
    const [user, editor] = [await app.visitor(), await tenant.member("editor")];
    await user.goto(`/chat/shop#token=${token}`);
    await editor.goto("/admin/themes/shop/chat");
    for (const page of [user, editor]) await say(page, "order tea");
    assert.match(await user.getByRole("alert").innerText(), /^This request could not be completed[^\n]*\nReference: [0-9a-f-]{36}$/);
    assert.match(await editor.getByRole("alert").innerText(), /`order`/);
    await inspect(editor, "chat-failure");
  });

  await test("headings and tables are drawn, and their text stays text", async () => {
    const [{ api, token }, page] = [await shop(), await app.visitor()];
    const reply = String.raw`## Prices\n| Item | Price |\n|---|--:|\n| **Tea** | <img src=x> |\nAsk us.`;
    await api.call("PUT", "/v1/themes/shop", theme("http://127.0.0.1:9").replace("We open from <b>nine</b> to six.", reply));
    await page.goto(`/chat/shop#token=${token}`);
    await say(page, "opening hours");
    await page.getByText("No LLM").waitFor();
    assert.deepEqual(await page.locator("article :is(th, td)").allInnerTexts(), ["Item", "Price", "Tea", "<img src=x>"]);
    assert.doesNotMatch(await page.locator("article").innerText(), /[#|*]/);
    await inspect(page, "chat-table");
  });

  await test("only the tenant's listed sites may frame it", async () => {
    const [{ id, api, token }, page] = [await shop(), await app.visitor()];
    const frame = `<iframe src="${app.url}/chat/shop?tenant=${id}#token=${token}"></iframe>`;
    const site = await mock((response) => response.setHeader("Content-Type", "text/html").end(frame));
    await page.goto(site.url);
    assert.equal(page.frames()[1].url(), "chrome-error://chromewebdata/");
    app.faults.length = 0;

    await api.call("PUT", "/v1/origins", { origins: [site.url] });
    await page.reload();
    await say(page.frameLocator("iframe"), "opening hours");
    await page.frameLocator("iframe").getByText("We open from").waitFor();

    // A renewed token keeps the conversation, and another user's does not.
    for (const [user, answers] of /** @type {const} */ ([["u-17", 2], ["u-18", 1]])) {
      const { token: renewed } = await api.call("POST", "/v1/tokens", { user, expires_in: 600 });
      const read = page.waitForResponse(/profile$/);
      await page.locator("iframe").evaluate((frame, src) => frame.setAttribute("src", src), `${app.url}/chat/shop?tenant=${id}#token=${renewed}`);
      await read;
      await eventually(async () => (await page.frames()[1].locator("article").count()) === answers - 1);
      await say(page.frameLocator("iframe"), "opening hours");
      await page.frames()[1].getByText("We open from").nth(answers - 1).waitFor();
    }

    await page.goto(`/chat/shop?tenant=${id}#token=${(await shop()).token}`);
    await page.getByText("This token is another organisation’s.").waitFor();
    await inspect(page, "chat-refused");
  });

  await test("an editor opens it from the console, and loses it with the role", async () => {
    const tenant = await shop();
    const [editor, owner] = [await tenant.member("editor", "en", "eve@example.com"), await tenant.member("owner")];
    await editor.goto("/admin/themes/shop/chat");
    await say(editor, "opening hours");
    await editor.getByText("We open from").waitFor();
    await owner.goto("/admin/settings/members");
    await owner.getByRole("row", { name: "eve@example.com" }).getByRole("button", { name: "Remove" }).click();
    await owner.getByText("Member removed").waitFor();
    await say(editor, "opening hours");
    await editor.getByText("Your access has expired").waitFor();
    assert.equal(await editor.getByLabel("Your message").inputValue(), "opening hours");
    assert.equal((await (await tenant.member("viewer")).goto("/admin/themes/shop/chat"))?.status(), 403);
  });

  await test("the browser's agent gets the tools, and its writes wait for the user", async () => {
    const [{ token, orders }, page] = [await shop(), await app.visitor()];
    await page.goto(`/chat/shop#token=${token}`);
    /** @type {(name: string, values: object) => Promise<string>} */
    const execute = async (name, values) => {
      const find = `document.modelContext.getTools().then((tools) => tools.find((tool) => tool.name === "${name}"))`;
      await eventually(() => page.evaluate(`${find}.then(Boolean)`));
      return page.evaluate(`${find}.then((tool) => document.modelContext.executeTool(tool, ${JSON.stringify(values)}))`);
    };

    assert.match(await execute("hours", {}), /We open from/);
    const ordering = execute("order", { item: "rice" });
    await page.getByRole("button", { name: "Confirm" }).waitFor();
    assert.deepEqual(orders(), []);
    await page.getByRole("button", { name: "Confirm" }).click();
    assert.match(await ordering, /Ordered rice/);
  });
});
