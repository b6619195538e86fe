import assert from "node:assert/strict";

import { inspect, suite } from "./support/index.js";
import { mock } from "./support/mock.js";

suite("settings", async (app, test) => {
  await test("a provider's test says what failed, and an edit keeps its key", async () => {
    const model = await mock((response, body) => {
      const known = JSON.parse(body).model === "small";
      response.writeHead(known ? 200 : 404, { "Content-Type": "application/json" });
      response.end(JSON.stringify(known ? { choices: [{ message: { content: "ready" } }] } : { error: { message: "no model named smal" } }));
    });
    const tenant = await app.tenant();
    const page = await tenant.member("owner");
    await page.goto("/admin/settings");
    await page.getByLabel("Base URL").fill(`${model.url}/v1`);
    await page.getByLabel("Model", { exact: true }).fill("smal");
    await page.getByLabel("API key").fill("sk-kept-secret");
    await page.getByRole("button", { name: "Save provider" }).click();
    await page.getByRole("button", { name: "Test connection" }).click();
    await page.getByText("no model named smal").waitFor();
    await inspect(page, "providers");

    await page.getByRole("link", { name: "Edit" }).click();
    await page.getByLabel("Model", { exact: true }).fill("small");
    await page.getByText("Cost and energy").click();
    await page.getByLabel("Input price").fill("1,500");
    await page.getByRole("button", { name: "Save provider" }).click();
    await page.getByText("Type a number").waitFor();
    await inspect(page, "provider-edit");
    assert.ok(!(await page.content()).includes("sk-kept-secret"));
    await page.getByLabel("Input price").fill("0,15");
    await page.getByRole("button", { name: "Save provider" }).click();
    await page.getByText("Give both").waitFor();
    await page.getByLabel("Output price").fill("0.6");
    await page.getByRole("button", { name: "Save provider" }).click();
    await page.getByText("Provider saved").waitFor();
    await page.getByRole("button", { name: "Test connection" }).click();
    await page.getByText("It works.").waitFor();
    const [{ has_api_key, rates }] = (await tenant.api.call("GET", "/v1/providers")).providers;
    assert.deepEqual([has_api_key, rates], [true, { input_price: 0.15, output_price: 0.6 }]);
  });

  await test("a secret is never shown again, even when its form is refused", async () => {
    const page = await (await app.tenant()).member("owner", "fr");
    await page.goto("/admin/settings/secrets");
    await inspect(page, "secrets-empty");
    for (const [name, outcome] of [["CRM token", "Un nom compte de 1 à 64"], ["CRM", "Secret enregistré"]]) {
      await page.getByLabel("Nom").fill(name);
      await page.getByLabel("Valeur").fill("sésame-ouvre-toi");
      await page.getByRole("button", { name: "Enregistrer le secret" }).click();
      await page.getByText(outcome).waitFor();
      assert.ok(!(await page.content()).includes("sésame-ouvre-toi"));
    }
    await inspect(page, "secrets");
  });

  await test("sites are saved as browsers spell them, and an error stays in its own form", async () => {
    const tenant = await app.tenant();
    const page = await tenant.member("owner");
    await page.goto("/admin/settings/access");
    await page.getByLabel("Origins").fill("https://App.example.com/\n\nhttp://localhost:5173");
    await page.getByRole("button", { name: "Save sites" }).click();
    await page.getByText("Sites saved").waitFor();

    const notKeys = await mock((response) => response.end("<html>"));
    await page.getByLabel("Issuer").fill("https://login.example.com/");
    await page.getByLabel("Audience").fill("turnout");
    await page.getByLabel("Key set address").fill(notKeys.url);
    await page.getByRole("button", { name: "Check and save" }).click();
    await page.locator("[name=jwks_url][aria-invalid]").waitFor();
    assert.equal(await page.getByLabel("Origins").inputValue(), "https://app.example.com\nhttp://localhost:5173");
    await inspect(page, "access");
  });

  await test("an owner invites, promotes and removes, but cannot be the last to go", async () => {
    const owner = await (await app.tenant()).member("owner", "en", "ada@example.com");
    /** @type {(email: string, role: string) => Promise<void>} */
    const setRole = async (email, role) => {
      await owner.getByRole("row", { name: email }).getByRole("button").first().click();
      await owner.getByRole("radio", { name: role }).check();
      await owner.getByRole("button", { name: "Change role" }).click();
    };
    await owner.goto("/admin/settings/members");
    await owner.getByLabel("Email address").fill("bob@example.com");
    await owner.getByRole("button", { name: "Invite" }).click();
    const link = await owner.locator(".copy pre").innerText();
    await inspect(owner, "members");
    await owner.goto(link);
    await inspect(owner, "join");
    const bob = await app.join(link);

    await owner.goto("/admin/settings/members");
    await setRole("ada@example.com", "Viewer");
    await owner.getByText("The last owner must stay").waitFor();
    await owner.getByRole("button", { name: "Cancel" }).click();
    await setRole("bob@example.com", "Owner");
    await owner.getByText("Role changed").waitFor();
    await bob.goto("/admin/settings/members");
    await bob.getByRole("row", { name: "ada@example.com" }).getByRole("button", { name: "Remove" }).click();
    await bob.getByText("Member removed").waitFor();
    await owner.goto("/admin/settings/members");
    await owner.waitForURL(/sign-in/);
  });

  await test("an editor sees the settings and can change none", async () => {
    const page = await (await app.tenant()).member("editor");
    for (const tab of ["providers", "secrets", "keys", "members", "access"]) {
      assert.equal((await page.goto(`/admin/settings/${tab}`))?.status(), 200);
      assert.equal(await page.locator("main button.primary").count(), 0, tab);
    }
    const csrf = (await page.locator("meta[name=csrf]").getAttribute("content")) ?? "";
    const id = "00000000-0000-0000-0000-000000000001";
    const actions = `providers providers/a/test providers/a/delete secrets secrets/a/delete keys keys/${id}/revoke members
      members/${id}/role members/${id}/reset members/${id}/remove access/origins access/identity access/identity/delete`;
    for (const action of actions.split(/\s+/)) {
      const refusal = await page.request.post(`/admin/settings/${action}`, { form: { csrf } });
      assert.match(await refusal.text(), /Your role does not allow this/, action);
    }
  });
});
