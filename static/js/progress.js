// Shows how far a form marked data-long-work has come, and lets it be cancelled.
// Without this, the form is posted in the ordinary way.

import { showError, showMessages } from "./messages.js";
import { morph, parse } from "./morph.js";

const ASK_EVERY = 500; // Milliseconds. Work that is over sooner shows no bar.

const part = (id) => document.getElementById(id);
let request = null;

function showSending(text, fraction) {
  const [label, bar] = part("sending").children;
  label.textContent = text;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

async function watch(watched) {
  await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
  const jobs = await fetch(part("progress").dataset.url, { headers: { "HX-Request": "true" } })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (request !== watched) return;
  morph(part("jobs"), parse(jobs));
  part("sending").hidden = part("jobs").childElementCount > 0;
  part("progress").hidden = false;
  watch(watched);
}

function stop() {
  request?.abort();
  request = null;
  part("progress").hidden = true;
}

function finish() {
  const { status, responseText } = request;
  const destination = request.getResponseHeader("HX-Redirect");
  if (destination) return location.assign(destination);
  const isMessage = request.getResponseHeader("HX-Retarget");
  stop();
  const answer = parse(responseText);
  if (isMessage) return showMessages(...answer.children);
  // The form was refused, and the answer is its page, saying why.
  const main = answer.querySelector("main");
  if (!main) return showError(`That was refused (${status}). Nothing was stored.`);
  morph(document.querySelector("main"), main);
  document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
}

function send(form, submitter) {
  showMessages();
  request = new XMLHttpRequest(); // fetch does not tell how much has been sent.
  request.upload.onprogress = ({ loaded, total }) => showSending("Uploading…", loaded / total);
  request.upload.onload = () => showSending("Working…");
  request.onload = finish;
  request.onerror = () => {
    stop();
    showError("The connection broke off. Check it, and try again.");
  };
  request.open("POST", submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "");
  request.setRequestHeader("HX-Request", "true");
  const fields = new FormData(form, submitter);
  if (submitter?.matches("[data-without-file]")) fields.delete("file");
  const { limit, tooLarge } = form.querySelector("[type=file]")?.dataset ?? {};
  if (fields.get("file")?.size > Number(limit)) {
    stop();
    return showError(tooLarge);
  }
  request.send(fields);
  watch(request);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("#progress form")) {
    event.preventDefault();
    // Only Tabletop's own server notices that a request was broken off.
    if (form.method === "post") fetch(form.action, { method: "POST", body: new FormData(form) });
    stop();
    showError("That was cancelled.");
  } else if (form.matches("[data-long-work]")) {
    event.preventDefault();
    if (!request) send(form, event.submitter);
  }
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && stop());
