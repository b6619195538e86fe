// The transcript, the box to type in, and what passes between them and the server.

import { Answer } from "./answer.js";
import { events } from "./api.js";
import { element, icon, t } from "./dom.js";

export class Conversation {
  /** `randomUUID` would need HTTPS. */
  #name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** Ends the turn under way, and withdraws its buttons. */
  #turn = new AbortController();
  #log = element("div", { className: "log", role: "log" });
  #input = element("textarea", { rows: 1, ariaLabel: t("Your message", "Votre message"), placeholder: t("Ask a question", "Posez une question") });
  #send = element("button", { className: "primary", ariaLabel: t("Send", "Envoyer") }, icon("up"));
  #stop = element("button", { type: "button", hidden: true, ariaLabel: t("Stop", "Arrêter") }, icon("close"));

  /**
   * @param {import("./api.js").Api} api
   * @param {string} theme As it is written in a path.
   */
  constructor(api, theme) {
    this.api = api;
    this.theme = theme;
    const form = element("form", {}, this.#input, this.#send, this.#stop);
    const welcome = element("p", { className: "welcome" }, t("How can I help?", "Comment puis-je vous aider ?"));
    const scroller = element("div", { className: "scroller", tabIndex: 0 }, element("div", {}, welcome, this.#log));
    this.node = element("main", {}, scroller, form);

    form.onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (!text || this.#send.hidden) return;
      this.#input.value = "";
      scroller.scrollTo(0, 0);
      void this.ask(text);
    };
    this.#input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };
    this.#stop.onclick = () => this.#turn.abort();
  }

  focus() {
    this.#input.focus();
  }

  /** Adds an empty turn of the assistant. */
  answer() {
    const answer = new Answer();
    this.#log.append(answer.node);
    return answer;
  }

  /** @param {string} text */
  ask(text) {
    this.#log.append(element("p", { className: "question" }, text));
    return this.#take(async (answer, signal) => {
      const body = { text, conversation: this.#name, stream: true };
      for await (const { name, data } of events(await this.api.send(`/v1/themes/${this.theme}/ask`, body, { signal }))) {
        if (name === "step") answer.step(data.tool);
        if (name === "text") answer.append(data.text);
        if (name === "error") throw this.api.failure(data.error);
        if (name === "done") return data;
      }
      throw new Error(t("The answer was cut off.", "La réponse a été interrompue."));
    }, text);
  }

  /**
   * @param {(answer: Answer, signal: AbortSignal) => Promise<import("./api.js").Reply>} fetchReply
   * @param {string} typed Goes back into the box if the turn fails.
   */
  async #take(fetchReply, typed = "") {
    this.#turn.abort();
    const { signal } = (this.#turn = new AbortController());
    const answer = this.answer();
    this.#setBusy(true);
    try {
      const reply = await fetchReply(answer, signal);
      answer.finish(reply, () => this.api.send(`/v1/requests/${reply.request_id}/feedback`, {}));
      if (reply.status === "needs_confirmation") void this.#confirm(answer, reply, signal);
    } catch (error) {
      answer.fail(signal.aborted ? t("Stopped.", "Arrêté.") : /** @type {Error} */ (error).message);
      this.#input.value ||= typed;
    } finally {
      this.#setBusy(false);
    }
  }

  /**
   * @param {Answer} answer
   * @param {import("./api.js").Reply} reply
   * @param {AbortSignal} withdrawn
   */
  async #confirm(answer, reply, withdrawn) {
    const choice = await answer.confirm(withdrawn);
    if (choice === undefined) return;
    this.focus();
    // A confirmed call cannot be stopped: the user must learn how it ended.
    await (choice ? this.#take(() => this.api.json(`/v1/requests/${reply.request_id}/confirm`, {})) : this.ask(t("No", "Non")));
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#send.hidden = busy;
    this.#stop.hidden = !busy;
  }
}
