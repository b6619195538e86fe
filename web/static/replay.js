// <turnout-replay data-events="…">: fills its progress bar, then shows the result in its place.

import { t } from "./console.js";

class Replay extends HTMLElement {
  /** @type {EventSource | undefined} */
  #events;

  connectedCallback() {
    const events = (this.#events = new EventSource(this.dataset.events ?? ""));
    events.addEventListener("progress", ({ data }) => {
      const { done, total } = JSON.parse(data);
      this.querySelector("progress")?.setAttribute("value", String(done / total));
    });
    // Left open, the browser would connect again and start another replay.
    events.addEventListener("done", ({ data }) => {
      events.close();
      this.innerHTML = JSON.parse(data);
    });
    events.addEventListener("error", () => {
      events.close();
      const textContent = t("The replay did not finish. Reload to try again.", "Le rejeu n’a pas abouti. Rechargez pour réessayer.");
      this.replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent }));
    });
  }

  disconnectedCallback() {
    this.#events?.close();
  }
}

customElements.define("turnout-replay", Replay);
