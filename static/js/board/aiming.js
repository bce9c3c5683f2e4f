// The shot being aimed. It lives in the form's three fields, which keys and the slider change.

import { cutsCircle, drawGuide } from "./guide.js";
import { endLesson } from "./lesson.js";
import { boardData } from "./motion.js";

// Each field's least value, greatest value and decimal places.
const LIMITS = { position: [-1, 1, 3], angle: [-180, 180, 1], power: [0, 100, 0] };
// Each key's field, step and fine step.
const KEYS = {
  arrowleft: ["angle", -1, -0.1], arrowright: ["angle", 1, 0.1],
  arrowdown: ["power", -5, -1], arrowup: ["power", 5, 1],
  a: ["position", -0.05, -0.005], d: ["position", 0.05, 0.005],
};

const element = (id) => document.getElementById(id);
const room = element("room");

export let board = null; // The board's measures and coins, while it is the viewer's turn.

export function startAiming() {
  board = element("aim") && boardData(document);
  if (board) draw();
}

export const canAim = () => Boolean(board) && !room.matches(".waiting") && !element("board").matches(".moving");

function withinLimits(name, value) {
  const [least, most] = LIMITS[name];
  return Math.min(Math.max(value, least), most);
}

export function shot() {
  return Object.fromEntries(Object.keys(LIMITS).map((name) => [name, withinLimits(name, Number(element(name).value))]));
}

export function change(values) {
  for (const [name, value] of Object.entries(values)) {
    element(name).value = Number(withinLimits(name, value).toFixed(LIMITS[name][2]));
  }
  draw();
}

// The striker skips the edge of a base circle: to the nearer side of it, or on in its direction.
export function slideTo(position, direction = 0) {
  if (cutsCircle(board, position)) {
    const [inner, outer] = board.circleEdge;
    const goesOut = direction ? direction * position > 0 : Math.abs(position) > (inner + outer) / 2;
    position = Math.sign(position) * (goesOut ? 1 : Math.floor(inner * 1000) / 1000);
  }
  change({ position });
}

export function shoot() {
  if (canAim()) element("shoot").click();
}

function draw() {
  element("power-slider").value = shot().power;
  drawGuide(board, shot());
}

room.addEventListener("input", ({ target }) => {
  if (target.id === "power-slider") change({ power: target.valueAsNumber });
  else if (target.id in LIMITS) draw();
});

room.addEventListener("keydown", (event) => {
  if (event.target.id !== "board" || !canAim() || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in KEYS) {
    const [name, step, fineStep] = KEYS[key];
    const value = shot()[name] + (event.shiftKey ? fineStep : step);
    if (name === "position") slideTo(value, step);
    else change({ [name]: value });
  } else if (key === "enter" && !event.repeat) shoot();
  else return;
  endLesson();
  event.preventDefault();
});

room.addEventListener("submit", endLesson);
