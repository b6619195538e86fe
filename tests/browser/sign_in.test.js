import assert from "node:assert/strict";

import { PASSWORD, inspect, suite } from "./support/index.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} email
 * @param {string} password
 */
async function signIn(page, email, password) {
  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

suite("signing in", async (app, test) => {
  await test("the first start prints a link that sets the server up, once", async () => {
    const link = app.server.output().match(/\S+\/operator\/setup\/\S+/)?.[0] ?? assert.fail("no link");
    const page = await app.visitor();
    await page.goto(link);
    await inspect(page, "setup");
    await page.getByLabel("Email address").fill("ada@example.com");
    await page.getByLabel("New password").fill(PASSWORD);
    await page.getByLabel("Your organisation").fill("Analytical Engines");
    await page.getByRole("button", { name: "Get started" }).click();
    await page.waitForURL("/admin");

    await page.goto("/admin/settings/members");
    await page.getByRole("row", { name: "ada@example.com Owner" }).waitFor();
    await page.goto("/operator");
    await page.getByRole("link", { name: "Analytical Engines" }).waitFor();
    assert.equal((await page.goto(link))?.status(), 410);
    await inspect(page, "error");
  });

  await test("a password leads back to the page that was asked for, until signing out", async () => {
    await (await app.tenant()).member("viewer", "en", "bob@example.com");
    const page = await app.visitor();
    await page.goto("/admin/settings/secrets");
    await signIn(page, "Bob@example.com", "not the password");
    await page.getByText("The address or the password is wrong.").waitFor();
    assert.equal(await page.getByLabel("Email address").inputValue(), "Bob@example.com");
    await inspect(page, "sign-in");
    await signIn(page, "Bob@example.com", PASSWORD);
    await page.waitForURL("/admin/settings/secrets");

    const cookies = await page.context().cookies();
    assert.deepEqual(cookies.map(({ httpOnly, sameSite }) => [httpOnly, sameSite]), [[true, "Lax"]]);
    await page.goto("/operator");
    await page.getByText("As an operator").waitFor();

    await page.goto("/admin/account");
    await page.locator("summary", { hasText: "Account" }).click();
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.waitForURL(/sign-in/);
    await page.context().addCookies(cookies);
    await page.goto("/admin/account");
    await page.waitForURL(/sign-in/);
  });

  await test("a member of two tenants chooses one, and `next` never leaves the site", async () => {
    for (const name of ["North", "South"]) await (await app.tenant(name)).member("viewer", "en", "both@example.com");
    const page = await app.visitor();
    await page.goto("/admin/sign-in?next=//elsewhere.invalid");
    await signIn(page, "both@example.com", PASSWORD);
    await page.getByLabel("North").check();
    await signIn(page, "both@example.com", PASSWORD);
    await page.waitForURL("/admin");
    await page.goto("/admin/account");
    await page.getByRole("link", { name: "Turnout North" }).waitFor();
  });

  await test("a new password replaces the old, in the language that was chosen", async () => {
    const page = await (await app.tenant()).member("viewer", "en", "eve@example.com");
    await page.goto("/admin/account");
    await page.locator("summary", { hasText: "Account" }).click();
    await page.getByRole("link", { name: "Français" }).click();
    await page.getByLabel("Mot de passe actuel").fill(PASSWORD);
    await page.getByLabel("Nouveau mot de passe").fill("un tout autre mot de passe");
    await page.getByRole("button", { name: "Modifier le mot de passe" }).click();
    await page.getByText("Mot de passe modifié").waitFor();
    await inspect(page, "account");

    const again = await app.visitor();
    await again.goto("/admin/account");
    await signIn(again, "eve@example.com", "un tout autre mot de passe");
    await again.waitForURL("/admin/account");
  });

  await test("the keyboard reaches the content in one step, and the account menu", async () => {
    const page = await (await app.tenant()).member("owner");
    await page.goto("/admin/settings/keys");
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").innerText(), "Models");
    for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Sign out" }).waitFor({ state: "hidden" });
  });

  await test("a form without its CSRF token changes nothing", async () => {
    const tenant = await app.tenant();
    const [page, other] = [await tenant.member("owner"), await tenant.member("owner")];
    await other.goto("/admin/account");
    const othersToken = (await other.locator("meta[name=csrf]").getAttribute("content")) ?? "";
    for (const csrf of ["", othersToken]) {
      const form = { csrf, name: "A", value: "b", host: "" };
      assert.equal((await page.request.post("/admin/settings/secrets", { form })).status(), 403);
    }
    assert.deepEqual(await tenant.api.call("GET", "/v1/secrets"), { secrets: [] });
  });
});
