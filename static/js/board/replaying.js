// The board in a replay. The page brings the shots near its turn. In a long game the others are
// fetched a page at a time, before the reader steps as far as them.

import { send } from "../requests.js";
import { playShot, showCoins, showPaths } from "./motion.js";

const board = document.getElementById("board");
const requests = new Map();
let playing = null;

export async function showShot(data, number, page, { isPlayed = true } = {}) {
  if (!board) return;
  playing?.abort();
  const { signal } = (playing = new AbortController());
  const arrived = load(data, page);
  for (const ahead of [page - 1, page + 1, 1, data.pages]) load(data, ahead);
  if (!data.shots[number]) {
    board.classList.add("loading");
    await arrived;
  }
  const shot = data.shots[number];
  if (signal.aborted || !shot) return;
  board.classList.remove("loading");
  board.querySelector("svg").setAttribute("aria-label", shot.description);
  showPaths(shot.motion?.keyframes ?? []);
  if (shot.motion && isPlayed) await playShot(shot, signal);
  else showCoins(shot.after);
}

function load(data, page) {
  const firstTurn = (page - 1) * data.turnsPerPage + 1;
  if (page < 1 || page > data.pages || firstTurn in data.shots) return undefined;
  if (!requests.has(page)) {
    const request = send(`shots/${page}/`)
      .then(({ text }) => Object.assign(data.shots, JSON.parse(text)))
      .catch(() => requests.delete(page)); // The next step tries again.
    requests.set(page, request);
  }
  return requests.get(page);
}
