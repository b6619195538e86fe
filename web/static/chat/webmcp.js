// Offers the theme's tools to the browser's own agent, where WebMCP exists. It is still a draft.

import { t } from "./dom.js";

/**
 * @typedef {{ name: string, description: string, inputSchema: object, annotations?: { readOnlyHint?: boolean } }} Tool
 * @typedef {(values: Record<string, unknown>, options?: { signal?: AbortSignal }) => Promise<unknown>} Execute
 * @typedef {{ registerTool(tool: Tool & { execute: Execute }, options: { signal: AbortSignal }): unknown }} ModelContext
 */

/**
 * @param {import("./conversation.js").Conversation} conversation
 * @param {AbortSignal} signal Withdraws the tools.
 */
export async function offerTools(conversation, signal) {
  const { modelContext } = /** @type {{ modelContext?: ModelContext }} */ (document);
  if (!modelContext) return;

  /** @type {(method: string, params: object) => Promise<any>} */
  const call = async (method, params) => {
    const headers = { Accept: "application/json, text/event-stream", "MCP-Protocol-Version": "2025-06-18" };
    const { result, error } = await conversation.api.json(`/mcp/${conversation.theme}`, { jsonrpc: "2.0", id: 1, method, params }, { headers });
    if (error) throw new Error(error.message);
    return result;
  };

  /** @type {(tool: Tool) => Execute} */
  const executor = ({ name, annotations }) => async (values, options) => {
    const run = () => call("tools/call", { name, arguments: values });
    if (annotations?.readOnlyHint) return run();
    // Over MCP a named write runs at once, so the page asks the user first.
    const answer = conversation.answer();
    const asks = t("Your browser’s agent asks to run", "L’agent de votre navigateur demande à lancer");
    const lines = Object.entries(values).map((pair) => pair.map((part) => JSON.stringify(part)).join(": "));
    answer.end([`${asks} ${name}`, ...lines].join("\n- "));
    if (await answer.confirm(options?.signal ?? signal)) return run();
    return { isError: true, content: [{ type: "text", text: "The user did not confirm." }] };
  };

  let cursor;
  do {
    /** @type {{ tools: Tool[], nextCursor?: string }} */
    const { tools, nextCursor } = await call("tools/list", { cursor });
    for (const tool of tools) {
      const { name, description, inputSchema, annotations } = tool;
      await modelContext.registerTool({ name, description, inputSchema, annotations, execute: executor(tool) }, { signal });
    }
    cursor = nextCursor;
  } while (cursor);
}
