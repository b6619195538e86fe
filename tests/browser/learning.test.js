import assert from "node:assert/strict";

import { inspect, suite } from "./support/index.js";
import { mock } from "./support/mock.js";

const THEME = `
language = "fr"

[[tools]]
name = "convertir"
description = "Convertit des euros dans une autre devise."
complexity = "simple"
kind = "reply"
reply = "{{ montant }} EUR en {{ devise }}"
[tools.input_schema]
type = "object"
required = ["montant", "devise"]
properties.montant = { type = "number" }
properties.devise = { enum = ["dollars", "yens"] }

[[tools]]
name = "horaires"
description = "Donne les horaires d'ouverture."
complexity = "simple"
kind = "reply"
reply = "De 9 h à 18 h."
`;

/** @type {Record<string, [string, object]>} */
const CALLS = {
  "convertis 30 euros en dollars": ["convertir", { montant: 30, devise: "dollars" }],
  "convertis 12 euros en yens": ["convertir", { montant: 12, devise: "yens" }],
  "vous fermez quand <b>ce soir</b> ?": ["horaires", {}],
};

/** A scripted model: it makes the calls above, and answers anything else in words. */
function startModel() {
  return mock((response, body) => {
    const { messages, tools } = JSON.parse(body);
    const [name, values] = CALLS[messages.at(-1).content] ?? [];
    const message = tools
      ? { tool_calls: [{ id: "call", type: "function", function: { name, arguments: JSON.stringify(values) } }] }
      : { content: name ? "tool" : "direct" };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
  });
}

suite("learning", async (app, test) => {
  const base_url = (await startModel()).url;

  async function withTraffic() {
    const tenant = await app.tenant();
    await tenant.api.call("PUT", "/v1/providers/default", { base_url, model: "scripted" });
    await tenant.api.call("PUT", "/v1/themes/bureau", THEME);
    const ask = (/** @type {string} */ text) => tenant.api.call("POST", "/v1/themes/bureau/ask", { text });
    for (const text of [...Object.keys(CALLS), ...Array(3).fill("où est le parking")]) await ask(text);
    return { ...tenant, ask };
  }

  await test("traffic becomes a suggestion, is replayed and published, and then needs no LLM", async () => {
    const { member, ask } = await withTraffic();
    const page = await member("editor");
    await page.goto("/admin/themes/bureau/inbox");
    await inspect(page, "inbox");
    await page.getByLabel("convertis {montant} euros en {devise}").check();
    await page.getByRole("button", { name: "Accept selected" }).click();
    await page.getByText("Suggestions added to the draft").waitFor();
    await page.getByText("where erasing that user does not reach").waitFor();
    assert.equal(await page.getByText("convertis {montant}").count(), 0);
    assert.equal((await ask("convertis 30 euros en dollars")).decision, "NO_MATCH");

    await page.getByRole("link", { name: "Review and publish" }).click();
    await page.getByText("Gained (3)").click();
    await page.getByRole("row", { name: "convertis 12 euros en yens" }).waitFor();
    await inspect(page, "replay");
    await page.getByRole("button", { name: "Publish version 2" }).click();
    await page.getByText("Theme published").waitFor();

    const { answer, llm_calls, stage } = await ask("convertis 30 euros en dollars");
    assert.deepEqual({ answer, llm_calls, stage }, { answer: "30 EUR en dollars", llm_calls: 0, stage: "rule" });
  });

  await test("a suggestion is edited, an idea dismissed, and a wrong answer counted", async () => {
    const { member, ask } = await withTraffic();
    const { request_id } = await ask("je peux passer à quelle heure");
    const page = await member("editor", "fr-FR");
    await page.goto(`/admin/requests/${request_id}`);
    await page.getByRole("button", { name: "Signaler comme fausse" }).click();
    await page.getByText("Réponse signalée comme fausse").waitFor();

    await page.goto("/admin/themes/bureau/inbox");
    await page.getByRole("heading", { name: "Idées" }).waitFor();
    await page.getByRole("row", { name: "5 1 20" }).waitFor();
    await page.getByRole("link", { name: "je peux passer" }).waitFor();
    await inspect(page, "inbox-fr");
    await page.locator("form", { hasText: "Idées" }).getByRole("button", { name: "Écarter" }).click();
    await page.getByText("Suggestions écartées").waitFor();
    assert.equal(await page.getByRole("heading", { name: "Idées" }).count(), 0);

    await page.getByRole("row", { name: "vous fermez quand <b>" }).getByRole("link", { name: "Modifier" }).click();
    await page.getByLabel("Exemple").fill(" ");
    await page.getByRole("button", { name: "Ajouter au brouillon" }).click();
    await page.getByText("Must not be empty").waitFor();
    await inspect(page, "inbox-edit");
    await page.getByLabel("Exemple").fill("vous fermez à quelle heure");
    await page.getByRole("button", { name: "Ajouter au brouillon" }).click();
    await page.getByText("Suggestions ajoutées au brouillon").waitFor();
    assert.equal(await page.getByText("vous fermez").count(), 0);
    await page.goto("/admin/themes/bureau/source");
    assert.match(await page.getByLabel("TOML", { exact: true }).inputValue(), /vous fermez à quelle heure/);
  });

  await test("accepting all takes only what was listed when the page was shown", async () => {
    const { member, ask, api } = await withTraffic();
    const page = await member("editor");
    await page.goto("/admin/themes/bureau/inbox");
    await page.getByText("convertis {montant} euros en {devise}").waitFor();
    await ask("raconte une blague");
    await api.call("GET", "/v1/themes/bureau/suggestions");
    await page.getByRole("button", { name: "Accept all" }).click();
    await page.getByRole("heading", { name: "Suggestions (1)" }).waitFor();
    await page.getByLabel("raconte une blague").waitFor();
  });

  await test("a viewer reads the inbox and can change nothing", async () => {
    const page = await (await withTraffic()).member("viewer");
    await page.goto("/admin/themes/bureau/inbox");
    await page.getByText("convertis {montant} euros en {devise}").waitFor();
    assert.equal(await page.getByRole("button", { name: "Accept" }).count(), 0);
    const csrf = (await page.locator("meta[name=csrf]").getAttribute("content")) ?? "";
    assert.equal((await page.request.post("/admin/themes/bureau/inbox/accept-all", { form: { csrf } })).status(), 403);
  });
});
