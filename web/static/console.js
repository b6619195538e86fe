// What every console page shares. Pages ask for it with attributes, since the content security
// policy allows no inline script:
//   data-confirm="Sure?"  on a form or its button: asks before sending
//   data-autosubmit       on a control: sends its form when it changes
//   data-copy             on a button: copies the text of the element before it
//   data-open="id"        on a button: opens that <dialog>

const language = document.documentElement.lang;

/** @type {(english: string, french: string) => string} */
export const t = (english, french) => (language === "fr" ? french : english);

/** The header that a script's own POST must carry. */
export const csrfHeader = {
  "X-CSRF-Token": document.querySelector("meta[name=csrf]")?.getAttribute("content") ?? "",
};

/**
 * Shows a failure that belongs to no field.
 * @param {string} message
 */
export function toast(message) {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice bad toast",
    role: "alert",
    textContent: message,
  });
  document.querySelector(".toast")?.remove();
  document.body.append(notice);
  setTimeout(() => notice.remove(), 8000);
}

/**
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} act
 */
export function on(type, selector, act) {
  document.addEventListener(type, ({ target }) => {
    const element = target instanceof Element && target.closest(selector);
    if (element instanceof HTMLElement) act(element);
  });
}

on("change", "[data-autosubmit]", (control) => control.closest("form")?.requestSubmit());

on("click", "[data-open]", (button) => {
  const dialog = document.getElementById(button.dataset.open ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});

on("click", "[data-copy]", async (button) => {
  const source = button.previousElementSibling;
  if (!source) return;
  // Selected first: over plain HTTP, browsers offer no clipboard.
  getSelection()?.selectAllChildren(source);
  if (!isSecureContext) return;
  await navigator.clipboard.writeText(source.textContent ?? "");
  button.textContent = t("Copied", "Copié");
});

document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** @param {EventTarget | null} keep */
function closeMenus(keep) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!(keep instanceof Node && menu.contains(keep))) menu.removeAttribute("open");
  }
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

const localTime = new Intl.DateTimeFormat(
  navigator.languages.find((tag) => tag.startsWith(language)) ?? language,
  { dateStyle: "medium", timeStyle: "short" },
);

/** Runs on the first content, and on each piece that htmx brings in. */
function enhance() {
  for (const time of document.querySelectorAll("time")) {
    if (time.hasAttribute("data-local")) time.textContent = localTime.format(new Date(time.dateTime));
    time.removeAttribute("data-local");
  }
  // A keyboard can scroll only what it can focus.
  for (const table of document.querySelectorAll(".table")) {
    if (table.scrollWidth > table.clientWidth) table.setAttribute("tabindex", "0");
  }
}

enhance();
addEventListener("resize", enhance);
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("htmx:configRequest", (event) => {
  Object.assign(/** @type {CustomEvent} */ (event).detail.headers, csrfHeader);
});
document.addEventListener("htmx:responseError", (event) => {
  toast(/** @type {CustomEvent} */ (event).detail.xhr.responseText);
});
document.addEventListener("htmx:sendError", () => {
  toast(t("The server cannot be reached.", "Le serveur est injoignable."));
});

const refused = document.querySelector("[aria-invalid=true], dialog [role=alert]");
if (refused instanceof HTMLElement) {
  refused.closest("details")?.setAttribute("open", "");
  refused.closest("dialog")?.showModal();
  refused.focus();
}
