// A server of the test's own: a tool's back end, a model, or a tenant's site.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/**
 * Listens on loopback, and keeps the bodies that it is sent. It does not hold the process open.
 * @param {(response: import("node:http").ServerResponse, body: string) => unknown} reply
 */
export async function mock(reply) {
  /** @type {string[]} */
  const received = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    received.push(body);
    await reply(response.setHeader("Connection", "close"), body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, received };
}
