// What every page must pass, wide and narrow, light and dark.

import assert from "node:assert/strict";
import { join } from "node:path";

import axe from "axe-core";

export const WIDE = { width: 1360, height: 860 };
const NARROW = { width: 390, height: 800 };

/**
 * Fails on a serious axe-core violation, or on a page that scrolls sideways. With `SCREENSHOTS`
 * set to a folder, saves each look there under `name`.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [look, size, colorScheme] of /** @type {const} */ ([["narrow", NARROW, "dark"], ["wide", WIDE, "light"]])) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${look}.png`), fullPage: true, caret: "initial" });
    }
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    assert.deepEqual(serious, [], `${name}, ${look}`);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, `${name}, ${look}: ${overflow}px too wide`);
  }
}
