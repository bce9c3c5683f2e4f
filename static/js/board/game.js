// An on-screen game: new shots are played on the old board before the page updates.

import { startAiming } from "./aiming.js";
import { showLesson } from "./lesson.js";
import { animate, boardData, playShot, wantsStillness } from "./motion.js";
import "./pulling.js";
import { buzz, showSwitch } from "./sound.js";

const READING_SECONDS = 1.3;

const element = (id) => document.getElementById(id);
let isNewTurn = false;
let wasRevealed = false;

async function playShots(shots) {
  element("board").classList.add("moving"); // The update that follows takes this off again.
  for (const shot of shots) {
    await playShot(shot);
    if (shot !== shots.at(-1) && !wantsStillness()) await announce(shot);
  }
}

// Says what a shot scored, and gives time to read it before the reply.
async function announce({ words, scores }) {
  scores.forEach((score, index) => (element(`score-${index + 1}`).textContent = score));
  element("last-turn").textContent = words;
  Object.assign(element("shot-caption"), { textContent: words, hidden: false });
  await animate(READING_SECONDS);
  element("shot-caption").hidden = true;
}

// On a short screen the striker would start out of sight, or with no room behind it to pull.
function revealBoard() {
  if (wasRevealed || !element("shot")) return;
  wasRevealed = true;
  if (!scrollY) element("under-board").scrollIntoView({ block: "nearest" });
}

function getReady() {
  revealBoard();
  startAiming();
  showLesson();
  showSwitch();
  if (isNewTurn) buzz();
}

document.addEventListener("room:updating", ({ detail: { next, waitUntil } }) => {
  const shown = Number(element("state").dataset.version);
  const shots = boardData(next)?.shots.filter((shot) => shot.version > shown) ?? [];
  isNewTurn = Boolean(next.querySelector("#aim")) && (shots.length > 0 || !element("aim"));
  if (shots.length && element("board")) waitUntil(playShots(shots));
});
document.addEventListener("room:updated", getReady);
getReady();
