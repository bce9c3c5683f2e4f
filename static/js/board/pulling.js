// Aiming with a finger or a mouse. A tap anywhere on the board aims. Only a drag that begins on
// the striker slides it or shoots, so a swipe anywhere else scrolls the page. Its first
// direction says which, and it then means that to its end: a slide never shoots.

import { board, canAim, change, shoot, shot, slideTo } from "./aiming.js";
import { line } from "./guide.js";
import { endLesson } from "./lesson.js";

// In screen pixels, since they are about a finger and not about the board.
const TAP_SLOP = 12; // A press that moves less than this is a tap.
const DEAD_ZONE = 16; // Letting go this near where the pull began cancels the shot.
const SCREEN_MARGIN = 12; // Full power comes this far short of the screen's edge.
const MIN_FULL_PULL = 36;

const FULL_PULL = 330; // Millimetres on the board, where the screen has room for them.
const PULL_CURVE = 1.6; // Gentle shots get a longer pull, and so a finer aim.
const SLIDE_SLOPE = 0.35; // A drag that sets out flatter than this slides the striker.
const FLAT_SLOPE = 0.15; // A pull that ends flatter than this was meant as a slide, and is no shot.

// In milliseconds. A quicker touch is a flick, and no shot. Where it could be meant to scroll the
// page, it takes longer to be sure.
const FLICK = 150;
const SCROLLING_FLICK = 400;

const room = document.getElementById("room");
const toScreen = () => document.querySelector("#board svg").getScreenCTM();
const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY);
const striker = () => ({ x: shot().position * board.halfTravel, y: board.strikerLine });
const angleOf = (dx, dy) => (Math.atan2(dx, -dy) * 180) / Math.PI;

// The press under way. Its mode is "tap" until it moves, and then "slide" or "pull".
let press = null;

function begin(event) {
  if (press) return cancel(); // A second finger calls the shot off.
  if (event.button !== 0 || !canAim() || !event.target.closest("#board") || event.target.closest("button")) return;
  const isOnStriker = event.target.id === "grip";
  event.target.setPointerCapture(event.pointerId);
  press = { origin: pointOf(event), at: event.timeStamp, before: shot(), mode: "tap", isOnStriker };
}

function follow(event) {
  if (!press) return;
  const [dx, dy] = [event.clientX - press.origin.x, event.clientY - press.origin.y];
  if (press.mode === "tap" && Math.hypot(dx, dy) > (press.isOnStriker ? DEAD_ZONE : TAP_SLOP)) {
    if (!press.isOnStriker) return cancel();
    endLesson();
    press.mode = Math.abs(dy) < SLIDE_SLOPE * Math.abs(dx) ? "slide" : "pull";
  }
  if (press.mode === "slide") slideTo(press.before.position + dx / (board.halfTravel * toScreen().a));
  else if (press.mode === "pull") pull(dx, dy);
}

function pull(dx, dy) {
  const [length, scale, from] = [Math.hypot(dx, dy), toScreen().a, striker()];
  press.isArmed = length > DEAD_ZONE && Math.abs(dy) > FLAT_SLOPE * Math.abs(dx);
  line("pull", from, press.isArmed ? { x: from.x + dx / scale, y: from.y + dy / scale } : from);
  if (!press.isArmed) return change(press.before);
  const toEdge = Math.min(roomAlong(press.origin.x, dx / length, innerWidth), roomAlong(press.origin.y, dy / length, innerHeight));
  const full = Math.max(Math.min(FULL_PULL * scale, toEdge), MIN_FULL_PULL);
  change({ angle: angleOf(-dx, -dy), power: 100 * ((length - DEAD_ZONE) / (full - DEAD_ZONE)) ** PULL_CURVE });
}

// How long a pull can be before it nears the screen's edge on one axis.
function roomAlong(start, heading, size) {
  return heading ? ((heading > 0 ? size - start : start) - SCREEN_MARGIN) / Math.abs(heading) : Infinity;
}

function letGo(event) {
  if (!press) return;
  const { mode, origin, at, isArmed } = press;
  const couldScroll = event.clientY < origin.y || scrollY > 0;
  const isFlick = event.pointerType === "touch" && event.timeStamp - at < (couldScroll ? SCROLLING_FLICK : FLICK);
  if (isArmed && isFlick) return cancel();
  release();
  if (mode === "tap") aimAt(origin);
  else if (isArmed) shoot();
}

function aimAt(onScreen) {
  const [point, from] = [onScreen.matrixTransform(toScreen().inverse()), striker()];
  const [dx, dy] = [point.x - from.x, point.y - from.y];
  if (Math.hypot(dx, dy) > board.strikerRadius) change({ angle: angleOf(dx, dy) });
}

function cancel() {
  if (!press) return;
  change(press.before);
  release();
}

function release() {
  press = null;
  line("pull", striker(), striker());
}

room.addEventListener("pointerdown", begin);
room.addEventListener("pointermove", follow);
room.addEventListener("pointerup", letGo);
room.addEventListener("pointercancel", cancel);
room.addEventListener("click", ({ target }) => target.id === "end-lesson" && endLesson());
addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
// The board under a press that outlasts an update is no longer the one that was aimed at.
document.addEventListener("room:updated", () => (press = null));
