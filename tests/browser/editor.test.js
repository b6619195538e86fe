import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { inspect, suite } from "./support/index.js";
import { API, EDITOR, SHOP, file, press, publish, save } from "./support/shop.js";

const TOWER = new URL("../../config/demo/tour.toml", import.meta.url);

suite("editor", async (app, test) => {
  await test("a theme with a tool and a rule is made with forms alone", async () => {
    const { member, api } = await app.tenant();
    const page = await member("editor");
    await page.goto("/admin/themes");
    await page.getByLabel("Name").fill("shop");
    await press(page, "Create theme");
    await page.getByRole("link", { name: "New tool" }).click();
    await page.getByLabel("Name", { exact: true }).fill("gross price");
    await page.getByLabel("Description").fill("Adds <b>VAT</b>.");
    await page.getByLabel("Kind", { exact: true }).selectOption("formula");
    await page.getByLabel("Formula", { exact: true }).fill("net * (1 + rat / 100)");
    await page.getByLabel("Wording of the answer").fill("<i>{{ result | number }}</i>");
    for (const name of ["net", "rate"]) {
      await press(page, "Add a parameter");
      await page.getByLabel("Parameter name").last().fill(name);
      await page.getByLabel("Type", { exact: true }).last().selectOption("number");
    }
    await page.getByLabel("Default").last().fill("5,5");
    await page.getByLabel("Required").last().uncheck();
    await press(page, "Save to draft");
    await page.locator(".field", { hasText: "Name" }).getByText("a name has 1 to").waitFor();
    await page.getByLabel("Name", { exact: true }).fill("gross");
    await save(page);
    await page.locator(".field:visible", { hasText: "Formula" }).locator(".error", { hasText: "rat" }).waitFor();
    await page.getByLabel("Formula", { exact: true }).fill("net * (1 + rate / 100)");
    await save(page);
    await page.getByLabel("net", { exact: true }).fill("200");
    await press(page, "Run the tool");
    await page.locator(".answer", { hasText: "<i>211</i>" }).waitFor();
    await inspect(page, "tool");

    await page.getByRole("link", { name: "Its rules" }).click();
    await page.getByRole("link", { name: "New rule" }).click();
    await page.getByLabel("Patterns").fill("[what is] {net} with vat\nadd (vat to {net}");
    assert.equal(await page.locator(".pattern mark").innerText(), "(");
    await page.locator(".pattern q", { hasText: "with vat" }).first().waitFor();
    await inspect(page, "rule");
    await page.getByLabel("Patterns").fill("[what is] {net} with vat");
    await save(page);
    await publish(page);
    const reply = await api.call("POST", `${API}/ask`, { text: "100 with VAT" });
    assert.deepEqual([reply.result, reply.llm_calls], [105.5, 0]);
  });

  await test("saving a form as it is changes nothing, whatever the tool", async () => {
    const { member, api } = await app.tenant();
    const properties = {
      size: { type: "string", enum: ["a = b", "c"], default: "c", title: "Size" },
      level: { type: ["integer", "null"], default: null, minimum: 1 },
      code: { type: "string", pattern: "^[0-9]+$", default: "007", description: "Two\nlines" },
      tags: { type: "array", items: { type: "string" }, maxItems: 3 },
    };
    const input_schema = { type: "object", additionalProperties: false, required: ["tags", "size"], properties };
    const odd = { name: "odd", description: "Odd.", complexity: "tool", kind: "http", method: "POST", url: "https://example.com/", input_schema };
    await api.call("PUT", API, { tools: [{ ...odd, confirm: false, body: { size: "{{ size }}" }, headers: { "X-A": "b: c" } }] });
    await api.call("PUT", "/v1/themes/tour", await readFile(TOWER, "utf8"));
    const page = await member("editor");
    const tower = ["tools/projets", "tools/ajouter_rappel", "tools/circuit_du_matin", "tools/prix_ttc", "tools/croiser_donnees", "rules", "rules/4", "examples", "tests/3", "settings", "source"];
    for (const path of ["shop/tools/odd", ...tower.map((path) => `tour/${path}`)]) {
      await page.goto(`/admin/themes/${path}`);
      await save(page);
      const { themes } = await api.call("GET", "/v1/themes");
      assert.deepEqual(themes.filter((/** @type {{ has_draft: boolean }} */ theme) => theme.has_draft), [], path);
    }
    for (const path of ["tools", "tools/projets", "tools/circuit_du_matin", "rules", "examples", "settings"]) {
      await page.goto(`/admin/themes/tour/${path}`);
      await inspect(page, `tower-${path.replace("/", "-")}`);
    }
  });

  await test("an MCP server is added, and one of its tools picked and tried", async () => {
    const { member, api } = await app.tenant();
    await api.call("PUT", API, SHOP);
    await api.call("PUT", "/v1/themes/mall", {});
    await api.call("PUT", "/v1/secrets/SHOP", { value: api.key, host: "127.0.0.1" });
    const page = await member("editor");
    await page.goto("/admin/themes/mall");
    await page.getByRole("link", { name: "MCP servers" }).click();
    await page.getByLabel("Name").fill("shop");
    await page.getByLabel("URL").fill(`${app.url}/mcp/shop`);
    await save(page);
    await page.getByRole("alert").getByText("MCP server `shop`").waitFor();
    await page.getByLabel("Headers").fill("Authorization: Bearer {{ secrets.SHOP }}");
    await save(page);
    const track = page.getByRole("group", { name: "track" });
    await track.getByRole("checkbox").check();
    await track.getByLabel("Effect").selectOption("read");
    await inspect(page, "server");
    await save(page, () => press(page, "Add the ticked tools"));
    await track.getByRole("link").click();
    await page.getByLabel("order", { exact: true }).fill("007");
    await press(page, "Run the tool");
    await page.locator(".answer", { hasText: "Order 007 is on its way." }).waitFor();
    await publish(page);
    const { tools } = await api.call("GET", "/v1/themes/mall");
    assert.deepEqual([tools.length, tools[0].remote, tools[0].effect], [1, "track", "read"]);
  });

  await test("a theme is edited as text, exported, imported, duplicated and deleted", async () => {
    const { member, api } = await app.tenant();
    const page = await member("editor");
    await page.goto("/admin/themes");
    await page.getByLabel("TOML or JSON file").setInputFiles(file("shop.toml", SHOP));
    await press(page, "Import and publish");
    await page.getByRole("link", { name: "TOML" }).click();
    await page.getByRole("textbox", { name: "TOML" }).fill(SHOP.replace("language", "langage"));
    await press(page, "Save to draft");
    await press(page, "Line 2");
    await inspect(page, "source");
    await page.keyboard.type('language = "en-GB"');
    await save(page);
    const exported = await (await page.request.get(`${EDITOR}/source/export`)).text();
    assert.equal(exported, SHOP.replace('"en"', '"en-GB"'));

    await page.getByRole("link", { name: "Examples" }).click();
    await page.getByLabel("CSV file").setInputFiles(file("examples.csv", "text,tool\nare you open,hours\ntell a joke,"));
    await save(page, () => press(page, "Import"));
    assert.equal(await page.getByLabel("Counterexamples").inputValue(), "tell a joke");
    await page.getByRole("link", { name: "hours 1" }).waitFor();

    await page.goto("/admin/themes");
    await page.getByRole("link", { name: "Duplicate" }).click();
    await page.waitForURL(/start=/);
    await page.getByLabel("Name").fill("shop");
    await press(page, "Create theme");
    await page.getByText("A theme already has this name.").waitFor();
    await inspect(page, "themes");
    await page.getByLabel("Name").fill("outlet");
    await press(page, "Create theme");
    await page.getByText("Theme created").waitFor();
    assert.deepEqual(await api.call("GET", "/v1/themes/outlet"), await api.call("GET", API));

    await page.goto(`${EDITOR}/settings`);
    await page.getByLabel("Type its name to confirm").fill("shop");
    await press(page, "Delete the theme");
    await page.getByText("Theme deleted").waitFor();
    assert.equal((await api.send("GET", API)).status, 404);
  });
});
