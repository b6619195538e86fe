import assert from "node:assert/strict";

import { inspect, suite } from "./support/index.js";
import { Client } from "./support/server.js";

const SECRET_KEY = "a secret key that no page may ever show";

suite("the operator", async (app, test) => {
  await test("creates a tenant, invites its owner, suspends it, resumes it and deletes it", async () => {
    const page = await app.operator();
    await inspect(page, "tenants-empty");
    await page.getByLabel("Name").fill("Globex");
    await page.getByRole("button", { name: "Create tenant" }).click();
    const api = new Client(app.url, await page.locator(".copy pre").innerText());
    const status = async () => (await api.send("GET", "/v1/keys")).status;
    await page.getByLabel("Owner’s email address").fill("hank@example.com");
    await page.getByRole("button", { name: "Invite" }).click();
    await page.getByText("Send this link").waitFor();
    const owner = await app.join(await page.locator(".copy pre").innerText());
    await owner.goto("/admin/settings/audit");
    await owner.getByRole("row", { name: "Owner invited by the operator hank@example.com" }).waitFor();

    await page.getByRole("button", { name: "Suspend" }).click();
    await page.getByText("Tenant suspended: Globex").waitFor();
    await inspect(page, "tenant");
    assert.equal(await status(), 403);
    await owner.reload();
    await owner.getByText("The operator has suspended this organisation").waitFor();

    await page.getByRole("button", { name: "Resume" }).click();
    await page.getByText("Tenant resumed").waitFor();
    assert.equal(await status(), 200);
    assert.equal((await owner.reload())?.status(), 200);

    await page.getByLabel("Type its name").fill("Globe");
    await page.getByRole("button", { name: "Delete for good" }).click();
    await page.getByText("This is not the tenant’s name.").waitFor();
    assert.equal(await status(), 200);
    await page.getByLabel("Type its name").fill("Globex");
    await page.getByRole("button", { name: "Delete for good" }).click();
    await page.getByText("Tenant deleted: Globex").waitFor();
    assert.equal(await status(), 401);

    await page.getByRole("link", { name: "Audit log" }).click();
    await page.getByRole("row", { name: "Tenant deleted Globex operator@example.com" }).waitFor();
    await inspect(page, "operator-audit");
  });

  await test("allows a tenant a private host, and lends it a database", async () => {
    const [{ id }] = [await app.tenant("Initech"), await app.tenant("Umbrella")];
    const page = await app.operator("fr");
    await inspect(page, "tenants");
    await page.getByRole("link", { name: "Initech" }).click();
    await page.getByLabel("Hôtes privés").fill("crm.internal:8443, 10.0.0.7");
    await page.getByRole("button", { name: "Enregistrer" }).first().click();
    await page.getByText("Organisation modifiée").waitFor();
    await page.getByLabel("Connexion").fill("sales");
    await page.getByLabel("URL Postgres").fill("postgres://reader:hidden@db.internal/sales");
    await page.getByRole("button", { name: "Prêter" }).click();
    await page.getByText("Base prêtée").waitFor();
    const { allowed_hosts, connections } = await app.server.operator.call("GET", `/v1/tenants/${id}`);
    assert.deepEqual([allowed_hosts, connections], [["crm.internal:8443", "10.0.0.7"], ["sales"]]);
  });

  await test("sees health, other operators, and the settings with secrets masked", async () => {
    const page = await app.operator();
    await page.goto("/operator/health");
    await page.getByRole("row", { name: "all-MiniLM-L6-v2" }).waitFor();
    await inspect(page, "health");
    await page.goto("/operator/members");
    await page.getByRole("button", { name: "Remove" }).click();
    await page.getByText("The last owner must stay").waitFor();
    await inspect(page, "operators");

    await page.goto("/operator/settings");
    await page.getByRole("row", { name: /^allow_hosts.*127\.0\.0\.1 Variable$/ }).waitFor();
    await page.getByRole("row", { name: /^secret_key.*•+ Variable$/ }).waitFor();
    await page.getByRole("row", { name: /^database_connections.*Default$/ }).waitFor();
    assert.ok(!(await page.content()).includes(SECRET_KEY));
    await inspect(page, "operator-settings");
  });
}, { env: { TURNOUT_SECRET_KEY: SECRET_KEY } });
