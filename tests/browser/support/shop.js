// A small theme for the editor's tests, with no examples, so that it needs no embedding model.

export const EDITOR = "/admin/themes/shop";
export const API = "/v1/themes/shop";

export const SHOP = `# The shop's assistant.
language = "en"

[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "We are open from 9 to 5."

[[tools]]
name = "track"
description = "Says where an order is."
complexity = "tool"
kind = "reply"
reply = "Order {{ order }} is on its way."
input_schema = { type = "object", required = ["order"], properties = { order = { type = "string" } } }

[[rules]]
tool = "track"
patterns = ["(track|when is|when does) {order} [coming]"]

[[rules]]
tool = "hours"
patterns = ["[what are your] opening hours"]

[[keywords]]
words = ["price", "vat"]
complexity = "simple"

[[keywords]]
words = ["delivery"]
complexity = "tool"

[[tests]]
text = "track AB-12"
tool = "track"
`;

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Does something that saves the draft, and waits for the page that says so.
 * @param {Page} page
 * @param {() => Promise<unknown>} [act]
 */
export async function save(page, act = () => press(page, "Save to draft")) {
  await Promise.all([page.waitForEvent("load"), act()]);
  await page.getByRole("status").getByText("Saved in the draft").waitFor();
}

/** @param {Page} page */
export async function publish(page) {
  if (!page.url().endsWith("/publish")) await page.getByRole("link", { name: "Review and publish" }).click();
  await page.getByRole("button", { name: "Publish version" }).click();
  await page.getByText("Theme published").waitFor();
}

/** @type {(name: string, text: string) => { name: string, mimeType: string, buffer: Buffer }} */
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
