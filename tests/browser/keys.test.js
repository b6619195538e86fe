import assert from "node:assert/strict";

import { inspect, suite } from "./support/index.js";
import { Client } from "./support/server.js";

suite("keys", async (app, test) => {
  await test("a key is shown once, works until it is revoked, and is audited", async () => {
    const page = await (await app.tenant()).member("owner");
    await page.goto("/admin/settings/keys");
    await page.getByLabel("Name").fill("  ");
    await page.getByLabel("Role").selectOption("admin");
    await page.getByRole("button", { name: "Create key" }).click();
    await page.locator(".field", { hasText: "Name" }).getByText("Must be one line").waitFor();
    assert.equal(await page.getByLabel("Role").inputValue(), "admin");

    await page.getByLabel("Name").fill("<b>Website</b>");
    await page.getByRole("button", { name: "Create key" }).click();
    const website = new Client(app.url, await page.locator(".copy pre").innerText());
    await inspect(page, "keys");
    await website.call("PUT", "/v1/secrets/CRM", { value: "hidden" });

    await page.goto("/admin/settings/keys");
    assert.ok(!(await page.content()).includes(website.key));
    await page.getByRole("row", { name: "<b>Website</b>" }).getByRole("button", { name: "Revoke" }).click();
    await page.getByText("API key revoked: <b>Website</b>").waitFor();
    assert.equal((await website.send("GET", "/v1/keys")).status, 401);

    await page.getByRole("link", { name: "Audit log" }).click();
    await page.getByRole("row", { name: "Secret saved CRM <b>Website</b> (API)" }).waitFor();
    await page.getByRole("row", { name: "API key revoked <b>Website</b> owner-" }).waitFor();
    await inspect(page, "audit");
  });
});
