// Sends each press on the odds page without a reload. The server says what a press means.

import { showError, showMessages } from "../messages.js";
import { morph, parse } from "../morph.js";
import { showOnTheirWay } from "../presses.js";
import { send } from "../requests.js";

const form = document.getElementById("odds");
const fields = () => [...form.querySelectorAll("input[name]:not([type=hidden])")];

// A second tap so soon and so near was not meant for what has moved under the thumb.
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
const REMOVES = "[name=remove], [name=take_back]";

// A quick thumb can be several presses ahead. Each waits for the page that the last one gave.
const presses = [];
let shownQuery = location.search;
let lastTap;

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
  if (shownQuery !== location.search) return false; // Back was pressed meanwhile.
  const focused = document.activeElement;
  const grid = name === "toggle" ? document.getElementById(`grid-${parseInt(value)}`) : null;
  const gridTop = grid?.getBoundingClientRect().top;
  morph(form, wanted);
  if (grid?.isConnected) scrollBy({ top: grid.getBoundingClientRect().top - gridTop, behavior: "instant" });
  // What was typed gives way to the server's spelling of it, unless the typing has gone on.
  for (const [field, text] of sent) if (field.value === text) field.value = field.defaultValue;
  keepFocus(focused);
  if (new URL(wanted.dataset.address, location).search !== shownQuery) history.pushState(null, "", wanted.dataset.address);
  shownQuery = location.search;
  const toShow = { update: "table", open_grid: `range-${value}` }[name];
  if (toShow) document.getElementById(toShow)?.scrollIntoView({ block: "nearest" });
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
  for (const card of form.querySelectorAll(".deck button, .range-grid button")) {
    card.classList.toggle("pressed", presses.some(({ name, value }) => name === card.name && value === card.value));
  }
}

async function sendAll() {
  showMessages();
  while (presses.length) {
    const wasAnswered = await press(presses[0]).catch(() => {
      showError("The connection broke off. Check it, and try again.");
      return false;
    });
    presses.splice(0, wasAnswered ? 1 : presses.length);
    showPressed();
  }
}

// The address holds the whole question, so Back has only to load it.
addEventListener("popstate", () => location.search !== shownQuery && location.reload());

form.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("button")) return; // A key is no tap.
  const isSoon = lastTap && (event.detail > 1 || event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds);
  if (isSoon && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.pixels) event.preventDefault();
  else lastTap = event.target.closest(REMOVES) && event;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? document.getElementById("update");
  // Hands are numbered afresh by a removal, so the next must wait to see them.
  if (name === "remove" && presses.some((waiting) => waiting.name === name)) return;
  presses.push({ name, value });
  showPressed();
  if (presses.length === 1) sendAll();
});
