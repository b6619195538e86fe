// Opens the chat of /chat/{theme}, for the holder of the token in the URL's fragment.

import { Api } from "./api.js";
import { Conversation } from "./conversation.js";
import { element, icon, t } from "./dom.js";
import { offerTools } from "./webmcp.js";

const api = new Api();
const theme = location.pathname.split("/")[2];
/** Who the conversation on the page belongs to. */
let holder = "";
let tools = new AbortController();

async function open() {
  // Out of the address bar, where it would be shared by mistake; the history entry outlives a reload.
  const given = new URLSearchParams(location.hash.slice(1));
  const state = given.has("token") ? { token: given.get("token"), details: given.has("details") } : history.state;
  api.token = state?.token ?? "";
  api.showsDetails = state?.details ?? false;
  history.replaceState(state, "", location.pathname + location.search);
  if (!api.token) {
    throw new Error(t(
      "This page needs a token. Open it from your application, or from a theme in the console.",
      "Cette page a besoin d’un jeton. Ouvrez-la depuis votre application, ou depuis un thème de la console.",
    ));
  }
  if (!theme) return chooseTheme();

  /** @type {import("./api.js").Profile} */
  const profile = await api.json(`/v1/themes/${theme}/profile`);
  const framedFor = new URLSearchParams(location.search).get("tenant");
  if (framedFor && framedFor !== profile.tenant) {
    throw new Error(t("This token is another organisation’s.", "Ce jeton est celui d’une autre organisation."));
  }
  // A renewed token carries on the same conversation.
  if (holder === `${profile.tenant} ${profile.user}`) return;
  holder = `${profile.tenant} ${profile.user}`;
  document.documentElement.lang = profile.language;
  document.title = profile.title;
  if (profile.accent) document.documentElement.style.setProperty("--brand", profile.accent);
  begin(profile.title);
}

/** @param {string} title */
function begin(title) {
  const conversation = new Conversation(api, theme);
  const again = element("button", { className: "quiet small", onclick: () => begin(title) }, icon("plus"), t("New chat", "Nouvelle discussion"));
  const logo = element("span", { className: "logo" }, icon("chat"));
  document.body.replaceChildren(element("header", {}, logo, element("h1", {}, title), again), conversation.node);
  // A frame must not take the focus from the page around it.
  if (parent === window) conversation.focus();
  tools.abort();
  tools = new AbortController();
  offerTools(conversation, tools.signal).catch(console.warn);
}

async function chooseTheme() {
  /** @type {{ data: { id: string }[] }} */
  const { data: themes } = await api.json("/v1/models");
  const address = (/** @type {string} */ name) => `/chat/${name}${location.search}#token=${api.token}`;
  if (themes.length === 0) throw new Error(t("No theme is published yet.", "Aucun thème n’est encore publié."));
  if (themes.length === 1) return location.replace(address(themes[0].id));
  showAlone(t("Choose an assistant", "Choisissez un assistant"), ...themes.map(({ id }) => element("a", { className: "button", href: address(id) }, id)));
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function showAlone(title, ...content) {
  holder = "";
  tools.abort();
  document.body.replaceChildren(element("main", { className: "alone" }, element("h1", {}, title), ...content));
}

function start() {
  open().catch((error) => showAlone(t("The chat cannot open", "La discussion ne peut pas s’ouvrir"), element("p", {}, error.message)));
}

document.documentElement.lang = navigator.language;
addEventListener("hashchange", start);
start();
