// Steps through a replay. The page brings every turn, so a step waits for nothing.

import { showShot } from "../board/replaying.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const ADDRESS_INTERVAL = 350; // Milliseconds. Safari refuses more frequent changes.

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("replay-data").textContent);
const rows = data.rows.map(([number, one, two, play, coins, isTakenBack]) => (
  { number, scores: [one, two], ...data.plays[play], coins: data.coins[coins], isTakenBack }
));
const turns = [{ number: 0, scores: [0, 0], coins: data.coins[0] }, ...rows.filter((row) => !row.isTakenBack)];
const last = turns.length - 1;
const pageOf = (number) => Math.ceil(Math.max(Math.min(number, last), 1) / data.turnsPerPage);

let shown = data.shown;

function go(wanted) {
  const number = Math.max(Math.min(wanted, last), 0);
  if (number === shown) return;
  if (pageOf(number) !== pageOf(shown)) listTurns(pageOf(number));
  shown = number;
  describe(turns[number]);
  moveControls();
  showShot(data, number, pageOf(number));
  keepAddress();
}

function describe({ number, sentence = "", coins, scores }) {
  scores.forEach((score, index) => (element(`score-${index + 1}`).textContent = score));
  element("turn-number").textContent = number ? `${data.unit} ${number} of ${last}` : "The start";
  element("last-turn").textContent = `${sentence} ${coins}`.trim();
  document.querySelector(".turns [aria-current]")?.removeAttribute("aria-current");
  element(`turn-${number}`)?.closest("tr").setAttribute("aria-current", "step");
}

function moveControls() {
  const targets = { first: 0, previous: Math.max(shown - 1, 0), next: Math.min(shown + 1, last), last };
  for (const [name, target] of Object.entries(targets)) {
    const button = element(`step-${name}`);
    // A disabled button that keeps the focus would swallow the arrow keys.
    if (target === shown && button === document.activeElement) element("scrubber").focus({ preventScroll: true });
    Object.assign(button, { value: target, disabled: target === shown });
  }
  element("scrubber").value = shown;
  const [left, right] = data.chartSpan;
  for (const end of ["x1", "x2"]) element("chart-cursor").setAttribute(end, left + ((right - left) * shown) / last);
}

function listTurns(page) {
  element("turn-rows").replaceChildren(...rows.filter((row) => pageOf(row.number) === page).map(drawRow));
  Object.assign(element("earlier-turns"), { search: `turn=${(page - 1) * data.turnsPerPage}`, hidden: page === 1 });
  Object.assign(element("later-turns"), { search: `turn=${page * data.turnsPerPage + 1}`, hidden: page === pageOf(last) });
}

function drawRow({ number, name, reasons, isFoul, scores, isTakenBack }) {
  const row = element(isTakenBack ? "taken-back-row" : "standing-row").content.firstElementChild.cloneNode(true);
  row.cells[0].textContent = number;
  row.querySelector("b").textContent = name;
  row.querySelector("b").after(` ${reasons}`);
  row.cells[2].textContent = scores.join(" : ");
  if (!isFoul) row.querySelector(".bad").remove();
  if (!isTakenBack) Object.assign(row.querySelector("a"), { id: `turn-${number}`, href: `?turn=${number}` });
  return row;
}

let addressTimer = null;

function keepAddress() {
  if (addressTimer || location.search === `?turn=${shown}`) return;
  history.replaceState(null, "", `?turn=${shown}`);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    keepAddress();
  }, ADDRESS_INTERVAL);
}

element("replay").addEventListener("click", (event) => {
  const step = event.target.closest("a[data-step], button[name=turn]");
  if (!step || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(Number(step.value ?? new URLSearchParams(step.search).get("turn")));
});

element("scrubber").addEventListener("input", ({ target }) => go(target.valueAsNumber));

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault(); // Or the slider, if it has the focus, would take the step again.
  go(shown + KEYS[event.key]);
});

showShot(data, shown, pageOf(shown), { isPlayed: Boolean(location.search) });
