import assert from "node:assert/strict";

import { PASSWORD, inspect, suite } from "./support/index.js";
import { API, EDITOR, SHOP, file, press, publish, save } from "./support/shop.js";

suite("nothing is lost or undone unawares", async (app, test) => {
  async function shop() {
    const tenant = await app.tenant();
    await tenant.api.call("PUT", API, SHOP);
    const email = `${tenant.id}@example.com`;
    return { ...tenant, email, page: await tenant.member("editor", "en", email) };
  }

  await test("leaving typed text asks first, and saving it does not", async () => {
    const { page } = await shop();
    let questions = 0;
    page.context().removeAllListeners("dialog");
    page.on("dialog", (dialog) => {
      questions += 1;
      void dialog.dismiss();
    });
    /** @param {import("playwright-core").Locator} target */
    const stay = (target) => Promise.all([page.waitForEvent("dialog"), target.click({ noWaitAfter: true })]);

    await page.goto(`${EDITOR}/tools/hours`);
    await page.getByLabel("Answer", { exact: true }).fill("From 8 to 4.");
    await stay(page.getByRole("link", { name: "Rules", exact: true }));
    await save(page);
    await page.getByLabel("Sentences to test").fill("opening hours");
    await page.getByRole("link", { name: "Rules", exact: true }).click();
    await page.getByLabel("Fragments").fill("no equals sign");
    await stay(page.getByRole("button", { name: "Move up" }).last());
    await press(page, "Save to draft");
    await page.getByText("Nothing was saved").waitFor();
    await page.waitForLoadState();
    await stay(page.getByRole("link", { name: "Keywords" }));
    assert.equal(await page.getByLabel("Fragments").inputValue(), "no equals sign");
    assert.equal(questions, 3);
  });

  await test("a form outlives its session, and only its own member can send it", async () => {
    const { page, email, api } = await shop();
    await page.goto(`${EDITOR}/tools/hours`);
    await page.getByLabel("Answer", { exact: true }).fill("From 8 to 4.");
    await page.context().clearCookies();
    await page.getByLabel("Sentences to test").fill("opening hours");
    await page.getByText("Your session has ended").waitFor();
    await inspect(page, "session-ended");

    await page.context().addCookies(await (await shop()).page.context().cookies());
    await press(page, "Save to draft");
    await page.getByText("Your session has ended").waitFor();
    await page.context().clearCookies();

    const [tab] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Sign in again" }).click()]);
    await tab.locator("[name=email]").fill(email);
    await tab.locator("[name=current]").fill(PASSWORD);
    await press(tab, "Sign in");
    await tab.waitForURL((url) => !url.pathname.includes("sign-in"));
    await save(page);
    await publish(page);
    assert.equal((await api.call("GET", API)).tools[0].reply, "From 8 to 4.");
  });

  await test("a draft that is older than the live version needs more than a click", async () => {
    const { page, api } = await shop();
    await page.goto(`${EDITOR}/tools/hours`);
    await page.getByLabel("Answer", { exact: true }).fill("From 8 to 4.");
    await save(page);
    await api.call("PUT", API, SHOP.replace("9 to 5", "9 to 6"));
    await page.goto(`${EDITOR}/publish`);
    await page.getByRole("button", { name: "Publish version" }).click();
    await page.getByText("this draft is older than the live version").waitFor();
    assert.equal((await api.call("GET", API)).tools[0].reply, "We are open from 9 to 6.");
    await inspect(page, "publish-outdated");
    await page.getByLabel("Undo what went live after version 1").check();
    await publish(page);
    const [key] = (await api.call("GET", "/v1/keys")).keys;
    await page.getByRole("row", { name: "Version 2" }).getByText(`${key.name} (API)`).waitFor();
  });

  await test("an import shows its warnings, and common errors are in French", async () => {
    const page = await (await app.tenant()).member("editor", "fr-FR");
    await page.goto("/admin/themes");
    await page.getByLabel("Fichier TOML ou JSON").setInputFiles(file("shop.toml", `provider = "mistral"\n${SHOP}`));
    await press(page, "Importer et publier");
    await page.getByText("aucun fournisseur ne s’appelle").waitFor();
    await inspect(page, "imported");
    await page.goto(`${EDITOR}/tools/hours`);
    await page.locator("[name=name]").first().fill("nos horaires");
    await press(page, "Enregistrer le brouillon");
    await page.getByText("un nom compte de 1 à 128").waitFor();
  });
});
