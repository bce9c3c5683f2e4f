// An on-screen game: new shots are played on the old board before the page updates.

import { startAiming } from "./aiming.js";
import { showLesson } from "./lesson.js";
import { animate, boardData, playShot, wantsStillness } from "./motion.js";
import "./pulling.js";
import { buzz, showSwitch } from "./sound.js";

const READING_SECONDS = 1.3;
const BOARD_RESULT_SECONDS = 3.5;
const BETWEEN_STROKES_SECONDS = 0.6;
const RETRY_SECONDS = 3;

const element = (id) => document.getElementById(id);
const shownVersion = () => Number(element("state").dataset.version);
let isNewTurn = false;
let computersTurn = { version: null, timer: null };

async function playShots(shots, { coins }) {
  element("board").classList.add("moving"); // The update that follows takes this off again.
  for (const [index, shot] of shots.entries()) {
    await playShot(shot);
    const next = shots[index + 1];
    if (next?.isComputers) document.querySelector("#state h1").textContent = "The computer is thinking…";
    const isPackedAgain = String(shot.after) !== String(next?.before ?? coins);
    if (isPackedAgain) await announce(shot, BOARD_RESULT_SECONDS);
    else if (next && !wantsStillness()) await announce(shot, READING_SECONDS);
  }
}

// Says what a shot did, and gives time to read it before the coins move again.
async function announce({ words, scores }, seconds) {
  scores.forEach((score, index) => (element(`score-${index + 1}`).textContent = score));
  element("last-turn").textContent = words;
  Object.assign(element("shot-caption"), { textContent: words, hidden: false });
  await animate(seconds);
  element("shot-caption").hidden = true;
}

// The computer plays a run one stroke at a time, and a player's page asks for each.
function askForComputersStroke() {
  const form = element("computer-turn");
  clearTimeout(computersTurn.timer);
  if (!form) return;
  form.hidden = true;
  const seconds = computersTurn.version === shownVersion() ? RETRY_SECONDS : BETWEEN_STROKES_SECONDS;
  computersTurn.timer = setTimeout(() => {
    computersTurn.version = shownVersion();
    form.requestSubmit();
  }, 1000 * seconds);
}

function getReady() {
  startAiming();
  showLesson();
  showSwitch();
  askForComputersStroke();
  if (isNewTurn) buzz();
}

document.addEventListener("room:updating", ({ detail: { next, waitUntil } }) => {
  clearTimeout(computersTurn.timer);
  const data = boardData(next);
  const shots = data?.shots.filter((shot) => shot.version > shownVersion()) ?? [];
  isNewTurn = Boolean(next.querySelector("#aim")) && (!element("aim") || shots.some(({ player }) => player !== data.side));
  if (shots.length && element("board")) waitUntil(playShots(shots, data));
});
document.addEventListener("room:updated", getReady);
getReady();
