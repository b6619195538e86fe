import assert from "node:assert/strict";

import { eventually, inspect, suite } from "./support/index.js";
import { API, EDITOR, SHOP, file, press, publish, save } from "./support/shop.js";

suite("drafts", async (app, test) => {
  async function shop() {
    const tenant = await app.tenant();
    await tenant.api.call("PUT", API, SHOP);
    /** @param {string} text */
    const route = (text) => tenant.api.call("POST", `${API}/route`, { text });
    return { ...tenant, route, page: await tenant.member("editor") };
  }

  await test("a keyword moved to another column changes the next request, until it is rolled back", async () => {
    const { page, route } = await shop();
    await page.goto(`${EDITOR}/keywords`);
    await page.getByLabel("price", { exact: true }).check();
    await save(page, () => press(page, "Move to react"));
    await save(page, () => page.getByLabel("vat", { exact: true }).dragTo(page.getByRole("region", { name: "tool" })));
    await page.getByLabel("Add words to simple").fill("hours, open*");
    await save(page, () => page.keyboard.press("Enter"));
    await page.getByLabel("CSV file").setInputFiles(file("words.csv", "Word;Complexity\r\ncompare;react\r\nrefund;hard"));
    await press(page, "Import");
    await page.getByText("line 3: the complexity is").waitFor();
    await page.getByLabel("CSV file").setInputFiles(file("words.csv", "Word;Complexity\r\ncompare;react"));
    await save(page, () => press(page, "Import"));
    await page.getByLabel("Sentences to test").fill("what is the price");
    await page.locator(".brief").getByText("Live:").waitFor();
    await inspect(page, "keywords");
    assert.equal((await route("what is the price")).complexity, "simple");

    await publish(page);
    const complexities = async () =>
      Promise.all(["the price", "the vat", "opening", "compare"].map(async (text) => (await route(text)).complexity));
    assert.deepEqual(await complexities(), ["react", "tool", "simple", "react"]);
    await inspect(page, "history");
    await press(page, "Roll back to this");
    await page.getByText("restores 1").waitFor();
    assert.deepEqual(await complexities(), ["simple", "simple", undefined, undefined]);
    await page.getByRole("link", { name: "Version 3" }).click();
    await page.locator("ins", { hasText: '"price", "vat"' }).waitFor();
    await inspect(page, "version");
  });

  await test("a misrouted request is opened in the tester, fixed, saved as a test and published", async () => {
    const { page, route, api } = await shop();
    const text = "When does the shop open?";
    const misrouted = await route(text);
    assert.equal(misrouted.tool, "track");
    await eventually(async () => (await api.send("GET", `/v1/requests/${misrouted.request_id}`)).ok);

    await page.goto("/admin/requests");
    await page.getByRole("link", { name: text }).click();
    await page.getByRole("link", { name: "Open in tester" }).click();
    assert.equal(await page.locator("mark[data-slot=order]").innerText(), "the shop open");
    await inspect(page, "tester");
    await page.getByLabel("Should go to").selectOption("hours");
    await save(page, () => press(page, "Add as rule"));
    await page.getByText("The draft changes this").waitFor();
    await save(page, () => press(page, "Save as test"));
    await press(page, "Run the tool");
    await page.locator(".answer", { hasText: "We are open from 9 to 5." }).waitFor();

    await page.getByRole("link", { name: "Review and publish" }).click();
    await page.getByText("Tests passing: 2 / 2").waitFor();
    await page.locator("ins", { hasText: 'patterns = ["When does the shop open"]' }).waitFor();
    assert.equal(await page.locator(".diff del").count(), 0);
    await inspect(page, "publish");
    await publish(page);
    assert.equal((await route(text)).tool, "hours");
  });

  await test("of two editors, the later sees the conflict and keeps what was typed", async () => {
    const { page: first, member, api } = await shop();
    const second = await member("editor");
    for (const page of [first, second]) await page.goto(`${EDITOR}/tools/hours`);
    await first.getByLabel("Answer", { exact: true }).fill("From 8 to 4.");
    await save(first);
    await second.getByLabel("Answer", { exact: true }).fill("From 10 to 6.");
    await press(second, "Save to draft");
    await second.getByRole("alert").locator("del", { hasText: "From 8 to 4." }).waitFor();
    assert.equal(await second.getByLabel("Answer", { exact: true }).inputValue(), "From 10 to 6.");
    await inspect(second, "conflict");

    await first.getByRole("link", { name: "Review and publish" }).click();
    await first.getByRole("button", { name: "Publish version" }).waitFor();
    await save(second);
    await first.getByRole("button", { name: "Publish version" }).click();
    await first.getByText("someone changed the theme while you were reading").waitFor();
    await publish(first);
    assert.equal((await api.call("GET", API)).tools[0].reply, "From 10 to 6.");
  });

  await test("a failing test blocks the publish, and the draft can be discarded", async () => {
    const { page, api } = await shop();
    await page.goto(`${EDITOR}/tests`);
    await page.getByLabel("Request", { exact: true }).fill("closing time");
    await page.getByLabel("Expected tool").selectOption("hours");
    await save(page);
    await page.getByRole("row", { name: "fails closing time" }).waitFor();
    await inspect(page, "tests");
    await page.getByRole("link", { name: "Review and publish" }).click();
    await page.getByRole("button", { name: "Publish version" }).click();
    await page.getByRole("alert").getByText("found NO_MATCH").waitFor();
    await press(page, "Discard");
    await page.getByText("Draft discarded").waitFor();
    const [theme] = (await api.call("GET", "/v1/themes")).themes;
    assert.deepEqual([theme.version, theme.has_draft], [1, false]);
  });

  await test("a viewer reads and tests, and can change nothing", async () => {
    const { member, api } = await shop();
    const page = await member("viewer", "fr-FR");
    await page.goto(`${EDITOR}/tester?text=track AB-12`);
    await page.locator("mark[data-slot=order]").waitFor();
    assert.equal(await page.locator(".trial button").count(), 0);
    await page.goto(`${EDITOR}/rules/1`);
    await page.locator("q", { hasText: /^opening hours$/ }).waitFor();
    assert.ok(await page.getByLabel("Motifs").isDisabled());
    await inspect(page, "viewer");

    const form = { csrf: await page.locator("#act [name=csrf]").inputValue(), stamp: await page.locator("#act [name=stamp]").inputValue() };
    const paths = `tools/+ tools/hours tools/hours/run tools/hours/delete rules rules/new rules/0 rules/0/delete rules/0/up
      keywords keywords/simple keywords/0/up keywords/0/exact examples tests tests/0 tests/0/delete tester/fix
      servers servers/a servers/a/discover servers/a/pick servers/a/delete
      settings settings/delete source publish publish/discard history/1/rollback`.split(/\s+/);
    for (const path of ["/admin/themes", ...paths.map((path) => `${EDITOR}/${path}`)]) {
      assert.equal((await page.request.post(path, { form })).status(), 403, path);
    }
    for (const path of ["/admin/themes/+", ...["keywords", "examples", "source"].map((part) => `${EDITOR}/${part}/import`)]) {
      assert.equal((await page.request.post(path, { multipart: { ...form, file: file("a.toml", SHOP) } })).status(), 403, path);
    }
    assert.equal((await api.call("GET", "/v1/themes")).themes[0].has_draft, false);

    const stranger = await (await app.tenant()).member("owner");
    assert.equal((await stranger.request.get(`${EDITOR}/source/export`)).status(), 404);
  });
});
