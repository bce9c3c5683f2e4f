// An on-screen game: new shots are played on the old board before the page updates.

import { startAiming } from "./aiming.js";
import { showLesson } from "./lesson.js";
import { animate, boardData, playShot, wantsStillness } from "./motion.js";
import "./pulling.js";
import { buzz, showSwitch } from "./sound.js";

const READING_SECONDS = 1.3;
const BOARD_RESULT_SECONDS = 4.5;
const BETWEEN_STROKES_SECONDS = 0.6;
const RETRY_SECONDS = 3;
const WATCHERS_SECONDS = 4; // Long enough that the player's page, if it is open, sets the pace.

const element = (id) => document.getElementById(id);
const shownVersion = () => Number(element("state").dataset.version);
let isNewTurn = false;
let computersTurn = { version: null, timer: null };

async function playShots(shots, { coins }) {
  element("board").classList.add("moving"); // The update that follows takes this off again.
  for (const [index, shot] of shots.entries()) {
    await playShot(shot);
    const next = shots[index + 1];
    if (next?.isComputers) showComputerToPlay(next);
    const isPackedAgain = String(shot.after) !== String(next?.before ?? coins);
    if (isPackedAgain) await announce(shot, BOARD_RESULT_SECONDS);
    else if (next && !wantsStillness()) await announce(shot, READING_SECONDS);
  }
}

function showComputerToPlay({ player }) {
  document.querySelector("#state h1").textContent = "The computer is thinking…";
  for (const side of document.querySelectorAll(".side")) side.classList.toggle("to-play", side.matches(`.side-${player}`));
}

// Says what a shot did, and gives time to read it before the coins move again.
async function announce({ words, caption, scores }, seconds) {
  scores.forEach((score, index) => (element(`score-${index + 1}`).textContent = score));
  element("last-turn").textContent = words;
  Object.assign(element("shot-caption"), { textContent: caption, hidden: false });
  await animate(seconds);
  element("shot-caption").hidden = true;
}

// The computer plays a run one stroke at a time, and the page asks for each.
function askForComputersStroke() {
  const form = element("computer-turn");
  clearTimeout(computersTurn.timer);
  if (!form) return;
  form.hidden = true;
  const pause = element("shot") ? BETWEEN_STROKES_SECONDS : WATCHERS_SECONDS;
  const seconds = computersTurn.version === shownVersion() ? RETRY_SECONDS : pause;
  computersTurn.timer = setTimeout(() => {
    computersTurn.version = shownVersion();
    form.querySelector("button").click();
  }, 1000 * seconds);
}

// If the computer starts, it has shot before the player's page opens.
async function playComputersBreak() {
  const [shot, later] = element("shot") ? boardData(document).shots : [];
  if (!shot?.isComputers || later) return;
  element("board").classList.add("moving");
  await playShot(shot);
  element("board").classList.remove("moving");
}

function getReady() {
  startAiming();
  showLesson();
  showSwitch();
  askForComputersStroke();
  if (isNewTurn) buzz();
}

const started = playComputersBreak().then(getReady);
document.addEventListener("room:updating", ({ detail: { next, waitUntil } }) => {
  clearTimeout(computersTurn.timer);
  const data = boardData(next);
  const shots = data?.shots.filter((shot) => shot.version > shownVersion()) ?? [];
  isNewTurn = Boolean(next.querySelector("#aim")) && (!element("aim") || shots.some(({ player }) => player !== data.side));
  waitUntil(started.then(() => shots.length && element("board") && playShots(shots, data)));
});
document.addEventListener("room:updated", getReady);
