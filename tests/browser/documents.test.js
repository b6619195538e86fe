import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { inspect, suite } from "./support/index.js";

const HERE = "/admin/themes/hr/documents";

/** @type {(name: string, text?: string) => { name: string, mimeType: string, buffer: Buffer }} */
const file = (name, text) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: text ? Buffer.from(text) : readFileSync(new URL(`../files/${name}`, import.meta.url)),
});

suite("documents", async (app, test) => {
  await test("files are uploaded together, fail apart, and are searched and deleted", async () => {
    const { api, member } = await app.tenant();
    await api.call("PUT", "/v1/themes/hr", {});
    const page = await member("editor");
    await page.goto(HERE);
    await page.getByText("No documents").waitFor();
    await page.getByText("Every user of this theme can read every document").waitFor();
    await inspect(page, "documents-empty");

    const leave = file("<i>leave & pay #1.md", "# Leave\nEmployees get 25 days of paid holiday. `<b>Ask</b>` first.");
    await page.getByLabel("Files").setInputFiles([leave, file("logo.png", "…"), file("scanned.pdf"), file("guide.docx")]);
    await page.getByRole("button", { name: "Upload" }).click();
    await page.getByRole("listitem").filter({ hasText: "logo.png" }).getByText("Only text, Markdown").waitFor();
    await page.getByRole("row", { name: "scanned.pdf" }).getByText("Run it through OCR").waitFor();
    await page.getByRole("row", { name: "guide.docx" }).getByText("Ready").waitFor();
    await page.getByRole("row", { name: leave.name }).getByText("Ready").waitFor();
    await inspect(page, "documents");

    await page.getByLabel("Question").fill("How long is my vacation?");
    await page.getByRole("button", { name: "Search" }).click();
    assert.match(await page.getByRole("article").first().innerText(), /<i>leave & pay[^]*Relevant[^]*<b>Ask<\/b> first/);
    await inspect(page, "documents-search");

    await page.getByRole("row", { name: leave.name }).getByRole("button", { name: "Delete" }).click();
    await page.getByText("Document deleted").waitFor();
    assert.equal((await api.call("GET", "/v1/themes/hr/documents")).total, 2);

    const viewer = await member("viewer", "fr-FR");
    await viewer.goto(`${HERE}?failed=true`);
    await viewer.getByText("Passez-le d’abord à l’OCR").waitFor();
    assert.equal(await viewer.getByText("guide.docx").count(), 0);
    assert.equal(await viewer.getByRole("button", { name: /Envoyer|Supprimer/ }).count(), 0);
    const headers = { "X-CSRF-Token": (await viewer.locator("meta[name=csrf]").getAttribute("content")) ?? "" };
    for (const action of ["upload", "delete"]) {
      const refusal = await viewer.request.post(`${HERE}/${action}?id=guide.docx`, { headers, data: "…" });
      assert.match(await refusal.text(), /Your role does not allow this/);
    }
  });
});
