// One turn of the assistant, as it is drawn.

import { element, icon, t } from "./dom.js";
import { rendered } from "./markdown.js";

export class Answer {
  #said = "";
  #text = element("div", { className: "text" });
  #activity = element("p", { className: "activity" }, t("Working…", "Un instant…"));
  node = element("article", { className: "answer", ariaBusy: "true" }, this.#text, this.#activity);

  /** @param {string} piece */
  append(piece) {
    this.#said += piece;
    this.#text.replaceChildren(...rendered(this.#said));
    this.#activity.hidden = true;
  }

  /** @param {string} tool */
  step(tool) {
    this.#activity.textContent = `${t("Using", "Utilisation de")} ${tool}…`;
    this.#activity.hidden = false;
  }

  /** @param {string} [text] Replaces what has been streamed. */
  end(text = this.#said) {
    this.#said = text;
    this.#text.replaceChildren(...rendered(text));
    this.#activity.remove();
    this.node.ariaBusy = null;
  }

  /** @param {string} message */
  fail(message) {
    this.end();
    this.node.append(element("p", { className: "failure", role: "alert" }, icon("alert"), message));
  }

  /**
   * @param {import("./api.js").Reply} reply
   * @param {() => Promise<unknown>} markWrong
   */
  finish(reply, markWrong) {
    this.end(reply.answer ?? t("I have no answer to that.", "Je n’ai pas de réponse à cela."));
    if (reply.sources.length > 0) this.node.append(sources(reply.sources));
    if (reply.status === "needs_confirmation") return;

    const footer = element("footer");
    if (reply.llm_calls === 0 && reply.status !== "unanswered" && reply.stage !== "cache") {
      const title = t("Answered without a language model", "Réponse obtenue sans modèle de langage");
      footer.append(element("span", { className: "mark", title }, icon("bolt"), t("No LLM", "Sans LLM")));
    }
    const wrong = element("button", { className: "quiet" }, t("Wrong answer?", "Mauvaise réponse ?"));
    wrong.onclick = () =>
      markWrong().then(
        () => wrong.replaceWith(element("span", { role: "status" }, t("Reported. Thank you.", "Signalé. Merci."))),
        (error) => this.fail(error.message),
      );
    footer.append(wrong);
    this.node.append(footer);
  }

  /**
   * Resolves to the user's choice, or to `undefined` if `withdrawn` comes first.
   * @param {AbortSignal} withdrawn
   * @returns {Promise<boolean | undefined>}
   */
  confirm(withdrawn) {
    const yes = element("button", { className: "primary" }, t("Confirm", "Confirmer"));
    const no = element("button", {}, t("Cancel", "Annuler"));
    const buttons = element("div", { className: "buttons" }, yes, no);
    // What is confirmed shows letter for letter.
    this.#text.textContent = this.#said;
    this.node.classList.add("call");
    this.node.append(buttons);
    return new Promise((resolve) => {
      yes.onclick = () => resolve(true);
      no.onclick = () => resolve(false);
      withdrawn.addEventListener("abort", () => resolve(undefined));
    }).finally(() => buttons.remove());
  }
}

/** @param {import("./api.js").Source[]} passages */
function sources(passages) {
  const item = (/** @type {import("./api.js").Source} */ { number, title, document, source, text }) => {
    const name = title ?? document;
    const isLink = source !== null && /^https?:\/\//i.test(source);
    const heading = isLink ? element("a", { href: source, target: "_blank", rel: "noreferrer" }, name) : element("strong", {}, name);
    return element("li", { value: number }, heading, element("p", {}, text));
  };
  const summary = element("summary", {}, `Sources (${passages.length})`);
  return element("details", { className: "sources" }, summary, element("ol", {}, ...passages.map(item)));
}
