// The theme editor's behaviour, asked for with attributes:
//   data-switch="name"  around fieldsets with data-when="a b": shows those that suit that select
//   data-add            on a button: inserts the <template> before it
//   data-raise, data-remove  on a button inside an `.entry`
//   data-column         on a column of the keyword board: takes dragged words
//   data-tester="theme" on the tester's form: keeps its sentences from page to page
//   data-line           on a button: goes to that line and data-column of the source

import { on } from "./console.js";

function showWhatSuits() {
  for (const fieldset of document.querySelectorAll("fieldset")) {
    const scope = fieldset.closest("[data-switch]");
    if (!fieldset.dataset.when || !(scope instanceof HTMLElement)) continue;
    const select = scope.querySelector(`[name="${scope.dataset.switch}"]`);
    const suits = select instanceof HTMLSelectElement && fieldset.dataset.when.split(" ").includes(select.value);
    // Disabled too, so that its fields are neither required nor posted.
    fieldset.hidden = fieldset.disabled = !suits;
  }
}
showWhatSuits();
on("change", "[data-switch] select", showWhatSuits);

let added = 0;
on("click", "[data-add]", (button) => {
  const template = button.previousElementSibling;
  if (!(template instanceof HTMLTemplateElement)) return;
  const entry = document.importNode(template.content, true);
  added += 1;
  for (const name of ["id", "for", "aria-describedby"]) {
    for (const element of entry.querySelectorAll(`[${name}]`)) {
      element.setAttribute(name, `${element.getAttribute(name)}-${added}`);
    }
  }
  const first = entry.querySelector("input");
  template.before(entry);
  showWhatSuits();
  first?.focus();
});

on("click", "[data-remove]", (button) => {
  const entry = button.closest(".entry");
  const add = entry?.parentElement?.querySelector("[data-add]");
  entry?.remove();
  if (add instanceof HTMLElement) add.focus();
});

on("click", "[data-raise]", (button) => {
  const entry = button.closest(".entry");
  const above = entry?.previousElementSibling;
  if (above?.matches(".entry")) entry?.after(above);
});

/** @type {HTMLInputElement | null} */
let dragged = null;
on("dragstart", "label.chip", (chip) => (dragged = chip.querySelector("input")));
on("dragend", "label.chip", () => (dragged = null));
for (const column of document.querySelectorAll(".board > [data-column]")) {
  column.addEventListener("dragover", (event) => {
    if (!dragged || column.contains(dragged)) return;
    event.preventDefault();
    column.classList.add("over");
  });
  column.addEventListener("dragleave", () => column.classList.remove("over"));
  column.addEventListener("drop", (event) => {
    const move = document.querySelector(`#board [name=action][value=${column.getAttribute("data-column")}]`);
    if (!dragged || !(move instanceof HTMLElement)) return;
    event.preventDefault();
    dragged.checked = true;
    move.click();
  });
}

const tester = document.querySelector("[data-tester]");
const sentences = tester?.querySelector("textarea");
if (tester instanceof HTMLFormElement && sentences) {
  const key = `tester:${tester.dataset.tester}`;
  const keep = () => sessionStorage.setItem(key, sentences.value);
  sentences.value ||= sessionStorage.getItem(key) ?? "";
  keep();
  sentences.addEventListener("input", keep);
}

on("click", "button[data-line]", (button) => {
  const source = document.querySelector("textarea.source");
  if (!(source instanceof HTMLTextAreaElement)) return;
  const lines = source.value.split("\n").slice(0, Number(button.dataset.line));
  const letters = [...(lines.pop() ?? "")];
  const lineStart = lines.reduce((length, line) => length + line.length + 1, 0);
  const fault = letters.slice(0, Number(button.dataset.column) - 1).join("").length;
  source.focus();
  source.setSelectionRange(lineStart + fault, lineStart + letters.join("").length);
  source.scrollTop = lines.length * parseFloat(getComputedStyle(source).lineHeight) - source.clientHeight / 3;
});

for (const input of document.querySelectorAll("[data-timezone]")) {
  input.setAttribute("value", new Intl.DateTimeFormat().resolvedOptions().timeZone);
}
document.getElementById("zones")?.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
