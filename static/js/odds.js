// Sends each press on the odds page without a reload. The server says what a press means.

import { showError, showMessages } from "./messages.js";
import { morph, parse } from "./morph.js";
import { showOnTheirWay } from "./presses.js";
import { send } from "./requests.js";

const form = document.getElementById("odds");
const fields = () => [...form.querySelectorAll("input[name]:not([type=hidden])")];

// A quick thumb can be several presses ahead. Each waits for the page that the last one gave.
const presses = [];

async function press({ name, value }) {
  const query = new URLSearchParams(new FormData(form));
  query.append(name, value);
  const sent = new Map(fields().map((field) => [field, field.value]));
  const response = await send(`${location.pathname}?${query}`);
  const answer = parse(response.text);
  const wanted = answer.querySelector("#odds");
  if (!wanted) {
    if (response.isMessage) showMessages(...answer.children);
    else showError(`That was refused (${response.status}).`);
    return false;
  }
  const focused = document.activeElement;
  morph(form, wanted);
  // What was typed gives way to the server's spelling of it, unless the typing has gone on.
  for (const [field, text] of sent) if (field.value === text) field.value = field.defaultValue;
  keepFocus(focused);
  history.replaceState(null, "", wanted.dataset.address);
  if (name === "update") document.getElementById("table").scrollIntoView({ block: "nearest" });
  return true;
}

// A picked card is disabled and a removed one is gone, so the keyboard needs somewhere to go on from.
function keepFocus(button) {
  if (!button.matches("button") || (button.isConnected && !button.disabled)) return;
  const free = [...form.querySelectorAll(".deck button:enabled")];
  const next = free.find((card) => button.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_FOLLOWING);
  (next ?? free[0] ?? form.querySelector(".place button")).focus({ preventScroll: true });
}

function showPressed() {
  showOnTheirWay(presses.map(() => null));
  for (const card of form.querySelectorAll(".deck button")) {
    card.classList.toggle("pressed", presses.some(({ name, value }) => name === card.name && value === card.value));
  }
}

async function sendAll() {
  showMessages();
  while (presses.length) {
    const wasAnswered = await press(presses[0]).catch(() => showError("The connection broke off. Check it, and try again."));
    presses.splice(0, wasAnswered ? 1 : presses.length);
    showPressed();
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? document.getElementById("update");
  presses.push({ name, value });
  showPressed();
  if (presses.length === 1) sendAll();
});
