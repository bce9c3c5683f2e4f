// Draws the coins, and plays the server's keyframes. Between two keyframes a disc slows evenly
// along a straight line.

import { noisesOf, playNoise } from "./sound.js";

const STRIKER = 0;
const COLOURS = ["black", "red", "white"];
const EXIT_SECONDS = 0.25;
const RETURN_SECONDS = 0.5;
const BESIDE_THE_BOARD = { x: 385, y: 0 };
const SVG = "http://www.w3.org/2000/svg";

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function boardData(root) {
  return JSON.parse(root.querySelector("#board-data")?.textContent ?? "null");
}

// Puts the coins at rest, as the server draws them.
export function showCoins(coins) {
  const drawn = coins.map(([id, colour, x, y]) => create("use", { href: pictureOf(id, colour), "data-coin": id, x, y }));
  document.getElementById("discs").replaceChildren(...drawn);
}

export function showPaths(keyframes) {
  const paths = [...byDisc(keyframes)].map(([id, own]) => create("polyline", {
    class: id === STRIKER ? "striker" : "coin",
    points: own.map(([, , x, y]) => `${x},${y}`).join(" "),
  }));
  document.getElementById("paths").replaceChildren(...paths);
}

// Plays a shot and leaves its coins at rest. Once the signal aborts, it draws nothing more.
export async function playShot(shot, signal) {
  const noises = noisesOf(shot.motion);
  if (wantsStillness()) {
    playNoise(noises);
    return showCoins(shot.after);
  }
  const discs = setOut(shot.before);
  const journeys = byDisc(shot.motion.keyframes);
  await animate(shot.motion.duration + EXIT_SECONDS, signal, (time) => {
    journeys.forEach((own, id) => drawAt(discs.get(id), own, shot.motion, time));
    const due = noises.splice(0, noises.findLastIndex((noise) => noise.time <= time) + 1);
    if (!document.hidden) playNoise(due);
  });
  discs.get(STRIKER).remove();
  if (shot.returned.length) await animate(RETURN_SECONDS, signal, goingBack(discs, shot));
  if (!signal?.aborted) showCoins(shot.after);
}

// Calls `draw` with the time on each frame. It ends at once in a hidden tab, where no frames come.
export function animate(seconds, signal, draw = () => {}) {
  const start = performance.now();
  return new Promise((resolve) => {
    let request;
    const step = () => {
      cancelAnimationFrame(request);
      const elapsed = document.hidden ? seconds : Math.min((performance.now() - start) / 1000, seconds);
      if (!signal?.aborted) draw(elapsed);
      if (elapsed < seconds && !signal?.aborted) {
        request = requestAnimationFrame(step);
      } else {
        document.removeEventListener("visibilitychange", step);
        resolve();
      }
    };
    document.addEventListener("visibilitychange", step);
    step();
  });
}

function byDisc(keyframes) {
  const ids = new Set(keyframes.map(([id]) => id));
  return new Map([...ids].map((id) => [id, keyframes.filter(([disc]) => disc === id)]));
}

const pictureOf = (id, colour) => (id === STRIKER ? "#striker-disc" : `#${COLOURS[colour]}-coin`);

function create(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}

function setOut(coins) {
  const discs = new Map();
  for (const [id, colour, x, y] of [...coins, [STRIKER, null, 0, 0]]) {
    discs.set(id, create("use", { href: pictureOf(id, colour) }));
    put(discs.get(id), x, y);
  }
  document.getElementById("discs").replaceChildren(...discs.values());
  return discs;
}

function drawAt(disc, keyframes, { deceleration, exits }, time) {
  const keyframe = keyframes.findLast(([, at]) => at <= time);
  if (!keyframe) return;
  const [id, since, x, y, vx, vy] = keyframe;
  const toStop = Math.hypot(vx, vy) / deceleration;
  const elapsed = Math.min(time - since, toStop);
  const travel = toStop && elapsed * (1 - elapsed / (2 * toStop));
  const [, leftAt, kind] = exits.find(([gone]) => gone === id) ?? [];
  if (!(time >= leftAt)) return put(disc, x + vx * travel, y + vy * travel);

  // A pocketed disc sinks; one that jumps rises over the frame.
  const share = Math.min((time - leftAt) / EXIT_SECONDS, 1);
  const outward = kind === "jump" ? 1 + 0.12 * share : 1;
  put(disc, x * outward, y * outward, kind === "jump" ? 1 + share : 1 - share / 2, 1 - share);
}

function goingBack(discs, { after, returned }) {
  const journeys = after.filter(([id]) => returned.includes(id)).map(([id, colour, x, y]) => {
    // A coin that pays a due left in an earlier shot, so it comes from beside the board.
    const disc = discs.get(id) ?? document.getElementById("discs").appendChild(create("use", { href: pictureOf(id, colour) }));
    return { disc, from: disc.point ?? BESIDE_THE_BOARD, x, y };
  });
  return (time) => {
    const share = (1 - Math.cos((Math.PI * time) / RETURN_SECONDS)) / 2;
    for (const { disc, from, x, y } of journeys) {
      const lift = 1 + 0.4 * Math.sin(Math.PI * share);
      put(disc, from.x + (x - from.x) * share, from.y + (y - from.y) * share, lift);
    }
  };
}

function put(disc, x, y, scale = 1, opacity = 1) {
  disc.point = { x, y };
  disc.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  disc.setAttribute("opacity", opacity);
}
