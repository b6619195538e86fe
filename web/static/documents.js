// Sends the chosen files one by one, so that each has its own progress and its own failure.

import { csrfHeader, t } from "./console.js";

/**
 * Resolves with what went wrong, or with nothing.
 * @param {HTMLFormElement} form
 * @param {File} file
 * @param {string} index
 * @param {HTMLProgressElement} bar
 * @returns {Promise<string | undefined>}
 */
async function send(form, file, index, bar) {
  const limit = Number(form.dataset.maxBytes);
  if (file.size > limit) {
    const mebibytes = limit / 2 ** 20;
    return t(`The file is over the limit of ${mebibytes} MiB.`, `Le fichier dépasse la limite de ${mebibytes} Mio.`);
  }
  // `fetch` does not report an upload's progress.
  const request = new XMLHttpRequest();
  request.open("POST", `${form.action}?${new URLSearchParams({ id: file.name, index })}`);
  for (const [name, value] of Object.entries(csrfHeader)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  if (request.status === 204) return undefined;
  if (request.status >= 400) return request.responseText;
  return t("The file was not sent. Reload the page, and try again.", "Le fichier n’a pas été envoyé. Rechargez la page, puis réessayez.");
}

document.getElementById("upload")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  const fields = new FormData(form);
  const uploads = /** @type {File[]} */ (fields.getAll("files")).map((file) => {
    const row = Object.assign(document.createElement("li"), { textContent: file.name });
    const bar = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: file.name });
    row.append(bar);
    return { file, row, bar };
  });
  for (const refused of form.querySelectorAll("#uploads li:has(.error)")) refused.remove();
  form.querySelector("#uploads")?.append(...uploads.map(({ row }) => row));
  form.reset();
  for (const { file, row, bar } of uploads) {
    const problem = await send(form, file, String(fields.get("index")), bar);
    if (problem) {
      bar.replaceWith(Object.assign(document.createElement("p"), { className: "error", textContent: problem }));
    } else {
      row.remove();
      document.body.dispatchEvent(new Event("uploaded"));
    }
  }
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("#uploads progress")) event.preventDefault();
});
