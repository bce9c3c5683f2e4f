// Turns a finger, a mouse or keys into the shot form's three fields. Lengths are millimetres.

import { drawGuide, line } from "./guide.js";
import { boardData } from "./motion.js";

const GRAB = 60; // A press this near the striker takes hold of it where it is.
const DEAD_ZONE = 35; // Letting go this near the striker cancels the shot.
const FULL_PULL = 330;
const PULL_CURVE = 1.6; // Gentle shots get a longer pull, and so a finer aim.
const SLIDE_SLOPE = 0.4; // A drag flatter than this slides the striker.
const LIMITS = { position: [-1, 1, 3], angle: [-180, 180, 1], power: [0, 100, 0] };
// Each key's field, step and fine step.
const KEYS = {
  arrowleft: ["angle", -1, -0.1], arrowright: ["angle", 1, 0.1],
  arrowdown: ["power", -5, -1], arrowup: ["power", 5, 1],
  a: ["position", -0.05, -0.005], d: ["position", 0.05, 0.005],
};

const element = (id) => document.getElementById(id);
let data;
let drag = null;

export function startAiming() {
  drag = null;
  if (!element("shot")) return;
  data = boardData(document);
  const [board, grip, form] = ["board", "grip", "shot"].map(element);
  form.addEventListener("input", () => drawGuide(data, shot()));
  board.addEventListener("keydown", onKey);
  board.addEventListener("click", aimAtTap);
  grip.addEventListener("pointerdown", takeHold);
  grip.addEventListener("pointermove", follow);
  grip.addEventListener("pointerup", letGo);
  grip.addEventListener("pointercancel", cancel);
  drawGuide(data, shot());
}

function shot() {
  const within = (name, [least, most]) => Math.min(Math.max(Number(element(name).value), least), most);
  return Object.fromEntries(Object.entries(LIMITS).map(([name, limits]) => [name, within(name, limits)]));
}

function change(values) {
  for (const [name, value] of Object.entries(values)) {
    const [least, most, decimals] = LIMITS[name];
    element(name).value = Number(Math.min(Math.max(value, least), most).toFixed(decimals));
  }
  drawGuide(data, shot());
}

function shoot() {
  if (!element("board").classList.contains("moving")) element("shot").requestSubmit();
}

function pointOf({ clientX, clientY }) {
  const toBoard = element("board").querySelector("svg").getScreenCTM().inverse();
  return new DOMPoint(clientX, clientY).matrixTransform(toBoard);
}

const striker = () => ({ x: shot().position * data.halfTravel, y: data.strikerLine });
const angleOf = (dx, dy) => (Math.atan2(dx, -dy) * 180) / Math.PI;

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in KEYS) {
    const [name, step, fineStep] = KEYS[key];
    change({ [name]: shot()[name] + (event.shiftKey ? fineStep : step) });
  } else if (key === "enter" && !event.repeat) shoot();
  else if (key === "escape") cancel();
  else return;
  event.preventDefault();
}

function aimAtTap(event) {
  if (event.target.id === "grip") return;
  const [point, from] = [pointOf(event), striker()];
  change({ angle: angleOf(point.x - from.x, point.y - from.y) });
}

function takeHold(event) {
  if (drag || event.button !== 0) return cancel();
  event.target.setPointerCapture(event.pointerId);
  const point = pointOf(event);
  if (Math.abs(point.x - striker().x) > GRAB) change({ position: point.x / data.halfTravel });
  drag = { origin: point, before: shot(), mode: null, isArmed: false };
}

function follow(event) {
  if (!drag) return;
  const point = pointOf(event);
  const [dx, dy] = [point.x - drag.origin.x, point.y - drag.origin.y];
  if (!drag.mode && Math.hypot(dx, dy) > DEAD_ZONE / 2) {
    drag.mode = Math.abs(dy) < SLIDE_SLOPE * Math.abs(dx) ? "slide" : "pull";
  }
  if (drag.mode === "slide") slide(dx, dy);
  else if (drag.mode === "pull") pull(dx, dy);
}

// Leaving the baseline turns a slide into a pull, so that a shot can be one gesture.
function slide(dx, dy) {
  if (Math.abs(dy) < DEAD_ZONE) return change({ position: drag.before.position + dx / data.halfTravel });
  const x = drag.origin.x + (shot().position - drag.before.position) * data.halfTravel;
  drag = { origin: { x, y: drag.origin.y }, before: shot(), mode: "pull", isArmed: false };
}

function pull(dx, dy) {
  const length = Math.hypot(dx, dy);
  const from = striker();
  drag.isArmed = length > DEAD_ZONE;
  line("pull", from, drag.isArmed ? { x: from.x + dx, y: from.y + dy } : from);
  const power = 100 * ((length - DEAD_ZONE) / (FULL_PULL - DEAD_ZONE)) ** PULL_CURVE;
  change(drag.isArmed ? { angle: angleOf(-dx, -dy), power } : drag.before);
}

function letGo() {
  const isArmed = drag?.isArmed;
  drag = null;
  line("pull", striker(), striker());
  if (isArmed) shoot();
}

function cancel() {
  if (drag) change(drag.before);
  drag = null;
  line("pull", striker(), striker());
}
