import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";

import { suite } from "./support/index.js";

suite("the API from a browser", async (app, test) => {
  await test("the reference lists the routes, and loads nothing from elsewhere", async () => {
    const page = await app.visitor();
    const origins = new Set();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await page.goto("/docs");
    await page.getByText("Make an API key.").click();
    await page.getByText("The key, shown this once").waitFor();
    assert.deepEqual([...origins], [app.url]);
  });

  await test("a page on another site calls once its origin is listed", async () => {
    const { api } = await app.tenant();
    const { token } = await api.call("POST", "/v1/tokens", { user: "alice" });
    const site = createServer((_, reply) => reply.end("A site")).listen(0, "127.0.0.1").unref();
    await once(site, "listening");
    const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;
    const page = await app.visitor();
    await page.goto(origin);
    const status = () =>
      page.evaluate(
        ([url, token]) =>
          fetch(`${url}/v1/models`, { headers: { authorization: `Bearer ${token}` } }).then(
            (reply) => reply.status,
            () => "blocked",
          ),
        [app.url, token],
      );

    assert.equal(await status(), "blocked");
    await api.call("PUT", "/v1/origins", { origins: [origin] });
    assert.equal(await status(), 200);
  });
});
