// Shows how far a form marked data-long-work has come, and lets it be cancelled.
// Without this, the form is posted in the ordinary way.

import { showError, showMessages } from "./messages.js";
import { morph, parse } from "./morph.js";
import { showOnTheirWay } from "./presses.js";
import { actionOf, fieldsOf, send } from "./requests.js";

const ASK_EVERY = 500; // Milliseconds. Work that is over sooner shows no bar.

const part = (id) => document.getElementById(id);
let underWay = null;

function showSent(fraction) {
  const [label, bar] = part("sending").children;
  label.textContent = fraction < 1 ? "Uploading…" : "Working…";
  if (fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value");
}

async function watch(signal) {
  await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
  const jobs = await send(part("progress").dataset.url, { signal }).catch(() => null);
  if (signal.aborted) return;
  morph(part("jobs"), parse(jobs?.status === 200 ? jobs.text : ""));
  part("sending").hidden = part("jobs").childElementCount > 0;
  part("progress").hidden = false;
  watch(signal);
}

function stop() {
  underWay?.abort();
  underWay = null;
  part("progress").hidden = true;
  showOnTheirWay([]);
}

function finish({ status, text, go, isMessage }) {
  if (go) return location.assign(go);
  stop();
  const answer = parse(text);
  if (isMessage) return showMessages(...answer.children);
  // The form was refused, and the answer is its page, saying why.
  const main = answer.querySelector("main");
  if (!main) return showError(`That was refused (${status}). Nothing was stored.`);
  morph(document.querySelector("main"), main);
  document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
}

function begin(form, button) {
  showMessages();
  const body = fieldsOf(form, button);
  if (button?.matches("[data-without-file]")) body.delete("file");
  const { limit, tooLarge } = form.querySelector("[type=file]")?.dataset ?? {};
  if (body.get("file")?.size > Number(limit)) return showError(tooLarge);
  const { signal } = (underWay = new AbortController());
  showOnTheirWay([button]);
  watch(signal);
  return send(actionOf(form, button), { body, signal, onUpload: showSent }).then(finish, () => {
    if (signal.aborted) return;
    stop();
    showError("The connection broke off. Check it, and try again.");
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("#progress form")) {
    event.preventDefault();
    // Only Tabletop's own server notices that a request was broken off.
    if (form.method === "post") send(form.action, { body: fieldsOf(form) });
    stop();
    showError("That was cancelled.");
  } else if (form.matches("[data-long-work]")) {
    event.preventDefault();
    if (underWay) part("progress").hidden = false; // It shows what is being waited for.
    else begin(form, event.submitter);
  }
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && stop());
