// One change can hold several actions. They come as frames, which are shown one by one before
// the table as it now stands. A tap on the felt hurries them.

import { keepingFocus } from "../attention.js";
import { morph, parse } from "../morph.js";
import { send } from "../requests.js";
import { notePlaces, travelFromNotedPlaces } from "./travel.js";

const HURRIED = 120; // Milliseconds.

const room = document.getElementById("room");
let hurry = new AbortController();

room.addEventListener("click", ({ target, detail }) => {
  // The second half of a double click on Play is no wish to miss the replies.
  if (detail === 1 && target.closest("#stage") && !target.closest("details")) hurry.abort();
});

function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, hurry.signal.aborted ? HURRIED : milliseconds);
    hurry.signal.addEventListener("abort", resolve);
  });
}

// If the rest cannot be had, the page goes straight to the present.
async function framesAt(url) {
  const answer = url && (await send(url, { seconds: 8 }).catch(() => null));
  return answer ? parse(answer.text).querySelector("#frames") : null;
}

async function play(frames) {
  hurry = new AbortController();
  while (frames) {
    const later = framesAt(frames.dataset.more);
    for (const frame of frames.children) {
      if (document.hidden) return;
      notePlaces();
      keepingFocus(room, () => morph(document.getElementById("stage"), frame.content));
      travelFromNotedPlaces();
      await pause(Number(frame.dataset.milliseconds));
    }
    frames = await later;
  }
  notePlaces();
}

document.addEventListener("room:updating", ({ detail: { next, waitUntil } }) => {
  const frames = next.querySelector("#frames");
  frames?.remove();
  const isNews = Number(next.dataset.version) > Number(document.getElementById("state").dataset.version);
  if (frames && isNews && document.getElementById("stage")) waitUntil(play(frames));
});
