// Steps through a replay without reloading, and plays each shot again.

import { boardData, playShots, stopPlaying } from "./board/motion.js";
import { swap } from "./swap.js";

const replay = document.getElementById("replay");
const KEYS = { ArrowLeft: "step-previous", ArrowRight: "step-next" };
let latest = 0;

async function go(search) {
  const request = ++latest;
  const response = await fetch(search).catch(() => null);
  if (!response?.ok) return location.assign(search);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== latest) return;
  stopPlaying();
  swap(replay, page.getElementById("replay").innerHTML);
  history.replaceState(null, "", search);
  document.getElementById("announcer").textContent = document.getElementById("headline").innerText;
  playShots(boardData(document)?.shots ?? []);
}

replay.addEventListener("click", (event) => {
  const step = event.target.closest("a[href^='?'], button[name=turn]");
  if (!step || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(step.search ?? `?turn=${step.value}`);
});

addEventListener("keydown", ({ key, altKey, metaKey }) => {
  if (key in KEYS && !altKey && !metaKey) document.getElementById(KEYS[key]).click();
});

if (location.search) playShots(boardData(document)?.shots ?? []);
