// Keeps what is typed in any POST form: asks before the page is left, and holds the form back
// while the session has ended or the server is away.

import { csrfHeader, t, toast } from "./console.js";

const session = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=session]"));
const forms = () => [...document.forms].filter((form) => form.getAttribute("method") === "post");
/** @type {WeakMap<HTMLFormElement, string>} What each form held when it came. */
const saved = new WeakMap();
/** @type {EventTarget | null} The form whose submission is leaving the page. */
let sent = null;

/**
 * Leaves out passwords, which browsers fill by themselves, and the boxes that only select rows.
 * @param {HTMLFormElement} form
 */
function content(form) {
  const selector = "textarea, select, .field [type=checkbox], input:not([type=hidden], [type=password], [type=checkbox])";
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector));
  return [...controls].map(({ name, value, checked }) => JSON.stringify([name, value, checked])).join();
}

function remember() {
  for (const form of forms()) if (!saved.has(form)) saved.set(form, content(form));
}

const unsaved = () => forms().filter((form) => saved.has(form) && saved.get(form) !== content(form));

/** Whether the member is signed in. If so, the forms get the present session's token; if not, the page says so. */
function renew() {
  const request = new XMLHttpRequest();
  try {
    // Synchronous, since a submission cannot be made to wait for an answer.
    request.open("GET", session.content, false);
    request.send();
  } catch {
    // The status stays 0.
  }
  document.getElementById("session-ended")?.remove();
  if (request.status === 200) {
    csrfHeader["X-CSRF-Token"] = request.responseText;
    for (const input of document.querySelectorAll("input[name=csrf]")) input.setAttribute("value", request.responseText);
  } else if (request.status === 403) {
    askToSignIn();
  } else {
    toast(t("The server cannot be reached. What you typed is still here.", "Le serveur est injoignable. Votre saisie est conservée."));
  }
  return request.status === 200;
}

function askToSignIn() {
  const notice = Object.assign(document.createElement("p"), { id: "session-ended", className: "notice warn toast", role: "alert" });
  const link = Object.assign(document.createElement("a"), { href: session.dataset.signIn, target: "_blank" });
  link.textContent = t("Sign in again in a new tab", "Reconnectez-vous dans un nouvel onglet");
  notice.append(
    t("Your session has ended. What you typed is still here. ", "Votre session a pris fin. Votre saisie est conservée. "),
    link,
    t(", then come back and save.", ", puis revenez enregistrer."),
  );
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

// After the pages' own scripts, which fill some fields.
document.addEventListener("DOMContentLoaded", () => {
  remember();
  // A refused form comes back with text that is saved nowhere.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (![409, 422].includes(visit?.responseStatus)) return;
  for (const form of forms()) {
    const isRefused = new URL(form.getAttribute("action") ?? "/", location.href).pathname === location.pathname;
    if (isRefused && !form.querySelector("[type=file]")) saved.set(form, "");
  }
});
document.addEventListener("htmx:afterSettle", remember);

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const isPost = forms().some((form) => form === event.target);
  if (isPost && unsaved().length > 0 && !renew()) event.preventDefault();
  else sent = event.target;
});

// htmx would go to the sign-in page, or say to reload this one.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = /** @type {CustomEvent<{ xhr: XMLHttpRequest }>} */ (event).detail;
  if (xhr.status !== 403 && !xhr.getResponseHeader("HX-Redirect")) return;
  const token = csrfHeader["X-CSRF-Token"];
  if (unsaved().length > 0 && (!renew() || token !== csrfHeader["X-CSRF-Token"])) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (unsaved().some((form) => form !== sent)) event.preventDefault();
  sent = null;
});
