// Under a referee: choosing cards, and the buttons that take them. The server says what is allowed.

import { showError } from "../messages.js";
import { parse } from "../morph.js";
import { send } from "../requests.js";

const LONG_PROMPT = 64; // Characters. More would take a third line on a phone, and move the buttons.

const room = document.getElementById("room");
const all = (selector) => [...room.querySelectorAll(`#stage ${selector}`)];
const turn = () => document.getElementById("moves")?.dataset.turn;
const verbOf = (button) => button.value.split(" ")[0];

// Of the buttons for one verb, only those that suit the choice show: an eight has its own four.
function markOffers() {
  const chosen = all("[name=cards]:checked").map(({ value }) => value);
  const suits = ({ dataset }) => chosen.length > 0 && chosen.every((card) => dataset.accepts.split(" ").includes(card));
  const buttons = all("[data-takes]");
  for (const button of buttons) {
    const alike = buttons.filter((other) => verbOf(other) === verbOf(button));
    button.hidden = alike.some(suits) ? !suits(button) : button.dataset.accepts !== alike[0].dataset.accepts;
    button.setAttribute("aria-disabled", !suits(button) || chosen.length !== Number(button.dataset.takes));
  }
  all(".offers")[0]?.classList.toggle("is-narrowed", buttons.some(({ hidden }) => hidden));
  for (const spot of all(":is(.heap, .trick, .seat)")) {
    const takesCards = buttonAt(spot)?.matches("[data-takes]");
    spot.classList.toggle("takes-cards", takesCards === true);
    spot.classList.toggle("takes-tap", takesCards === false);
  }
}

// The one button that a tap on this spot presses, if there is no doubt which.
function buttonAt(spot) {
  const { place } = (spot.querySelector(".held") ?? spot).dataset;
  const buttons = all(`[data-at="${place}"]:not([hidden], [aria-disabled=true])`);
  return buttons.length === 1 ? buttons[0] : null;
}

// The prompt's line also gives a hint, or the rule against a card, until the next choice.
let question = null;
function say(words, { isObjection = false } = {}) {
  const prompt = document.getElementById("prompt");
  question ??= prompt.textContent;
  prompt.firstElementChild.textContent = words ?? question;
  prompt.classList.toggle("is-long", prompt.textContent.length > LONG_PROMPT);
  prompt.classList.toggle("objects", isObjection);
  if (words) document.getElementById("announcer").textContent = words;
}

room.addEventListener("click", (event) => {
  const { target, detail } = event;
  if (!target.closest("#stage")) return;
  const forbidden = target.closest("[data-why-not]");
  if (forbidden) {
    event.preventDefault();
    return say(forbidden.dataset.whyNot, { isObjection: true });
  }
  const spot = target.closest(".heap, .trick, .seat");
  // With the tap's own count of clicks, so that a double click is known for one.
  if (spot) buttonAt(spot)?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
});

room.addEventListener("change", ({ target }) => {
  if (!target.matches("#stage [name=cards]")) return;
  all(".is-hinted")[0]?.classList.remove("is-hinted");
  say(null);
  markOffers();
});

room.addEventListener("submit", async (event) => {
  if (event.target.id !== "hinting") return;
  event.preventDefault();
  say("Thinking…");
  const answer = await send(event.target.action, { seconds: 30 }).catch(() => null);
  const hint = answer && parse(answer.text).querySelector("#prompt");
  if (!hint) {
    say(null);
    return showError("There is no hint just now. Try again.");
  }
  if (hint.dataset.turn !== turn()) return;
  for (const card of all("[name=cards]")) card.checked = hint.dataset.hint.split(" ").includes(card.value);
  for (const button of all(".buttons [name=words]")) button.classList.toggle("is-hinted", button.value === hint.dataset.words);
  const [, amount] = hint.dataset.words.split(" ");
  for (const box of all("[name=amount]")) box.value = amount ?? box.defaultValue;
  say(hint.textContent);
  markOffers();
});

// What is typed replaces the amount in a box, and is not added to its end.
room.addEventListener("focusin", ({ target }) => {
  if (target.matches("#stage [name=amount]")) target.select();
});

// The button that was pressed goes with its turn, so the keyboard is taken to the next choice.
let usesKeys = false;
addEventListener("keydown", () => (usesKeys = true));
addEventListener("pointerdown", () => (usesKeys = false));
let focusedTurn = turn();

document.addEventListener("room:updated", () => {
  question = null;
  markOffers();
  const next = all("[data-playable] input")[0] ?? all(".buttons button:not([hidden])")[0];
  const moment = `${turn()} ${next?.id}`;
  if (usesKeys && moment !== focusedTurn && document.activeElement.matches("body, h1, h2, #bar *")) next?.focus();
  focusedTurn = moment;
});
markOffers();
