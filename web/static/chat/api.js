// The calls that the page makes, as its user.

import { t } from "./dom.js";

/**
 * @typedef {{ tenant: string, user: string | null, title: string, accent: string | null, language: string }} Profile
 * @typedef {{ number: number, document: string, text: string, title: string | null, source: string | null }} Source
 * @typedef {object} Reply
 * @property {string} request_id
 * @property {"answered" | "needs_confirmation" | "declined" | "incomplete" | "unanswered"} status
 * @property {string | null} answer
 * @property {Source[]} sources
 * @property {number} llm_calls
 * @property {string} [stage]
 */

/** @param {string} [code] */
function plainly(code) {
  switch (code) {
    case "too_large":
      return t("This message is too long.", "Ce message est trop long.");
    case "invalid":
      return t("This request could not be understood. Try other words.", "Cette demande n’a pas été comprise. Essayez de la reformuler.");
    case "user_required":
      return t("You must be signed in for this.", "Vous devez être connecté pour cela.");
    case "forbidden":
    case "not_found":
      return t("This is not available.", "Ce n’est pas disponible.");
    default:
      // A write may have begun, so this never says to try again.
      return t(
        "This request could not be completed. If it was to change something, check whether it did before you ask again.",
        "Cette demande n’a pas pu aboutir. Si elle devait modifier quelque chose, vérifiez ce qu’il en est avant de la refaire.",
      );
  }
}

export class Api {
  token = "";
  /** In a chat that the console opened, an error also has the server's own words. */
  showsDetails = false;

  /**
   * An error of the API, in words for an end user.
   * @param {{ code?: string, message?: string, request_id?: string }} [error]
   */
  failure({ code, message, request_id } = {}) {
    const reference = request_id && `${t("Reference:", "Référence :")} ${request_id}`;
    return new Error([plainly(code), this.showsDetails && message, reference].filter(Boolean).join("\n"));
  }

  /**
   * Throws an error whose message can be shown.
   * @param {string} path
   * @param {object} [body] Makes it a POST.
   * @param {RequestInit} [options]
   */
  async send(path, body, options = {}) {
    const response = await fetch(path, {
      ...options,
      method: body ? "POST" : "GET",
      headers: { ...options.headers, Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    }).catch(() => {
      throw new Error(t("The assistant cannot be reached.", "L’assistant est injoignable."));
    });
    if (response.ok) return response;
    if (response.status === 401) {
      throw new Error(t("Your access has expired. Open the chat again.", "Votre accès a expiré. Rouvrez la discussion."));
    }
    if (response.status === 429) {
      throw new Error(t("The limit of requests is reached. Try again later.", "La limite de requêtes est atteinte. Réessayez plus tard."));
    }
    const failure = await response.json().catch(() => null);
    throw this.failure(failure?.error);
  }

  /** @param {Parameters<Api["send"]>} request */
  async json(...request) {
    return (await this.send(...request)).json();
  }
}

/**
 * The server-sent events of a reply, each with one line of JSON.
 * @param {Response} response
 * @returns {AsyncGenerator<{ name?: string, data: any }>}
 */
export async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = await reader?.read()) && !chunk.done; ) {
    const frames = (unread + chunk.value).split("\n\n");
    unread = frames.pop() ?? "";
    for (const frame of frames) {
      // Not `.` or `$`, which stop at the Unicode line separators that JSON leaves as they are.
      const lines = frame.split("\n");
      const field = (/** @type {string} */ name) => lines.find((line) => line.startsWith(name))?.slice(name.length).trim();
      const data = field("data:");
      if (data) yield { name: field("event:"), data: JSON.parse(data) };
    }
  }
}
