// Plays the server's keyframes. Between two of them a disc slows evenly along a straight line.

const STRIKER = 0;
const EXIT_SECONDS = 0.25;
const RETURN_SECONDS = 0.5;
const PAUSE_SECONDS = 0.9;
const SVG = "http://www.w3.org/2000/svg";

let playback = 0;

export function boardData(root) {
  return JSON.parse(root.querySelector("#board-data")?.textContent ?? "null");
}

export function stopPlaying() {
  playback++;
}

export async function playShots(shots, { narrate = false } = {}) {
  const board = document.getElementById("board");
  if (!board || !shots.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const mine = ++playback;
  const animate = (seconds, draw) => frames(seconds, draw, () => mine !== playback);
  const layer = board.querySelector("#discs");
  board.classList.add("moving");
  for (const shot of shots) {
    const discs = setOut(layer, shot.before);
    const { keyframes } = shot.motion;
    const byDisc = new Map([...discs.keys()].map((id) => [id, keyframes.filter(([disc]) => disc === id)]));
    const move = (time) => byDisc.forEach((own, id) => drawAt(discs.get(id), own, shot.motion, time));
    move(0);
    if (shot !== shots[0]) await animate(PAUSE_SECONDS, () => {});
    await animate(shot.motion.duration + EXIT_SECONDS, move);
    discs.get(STRIKER).remove();
    if (narrate) tell(shot);
    if (shot.returned.length) await animate(RETURN_SECONDS, goingBack(discs, shot));
  }
  board.classList.remove("moving");
}

// Resolves early in a hidden tab, where no frames come.
function frames(seconds, draw, isCancelled) {
  const start = performance.now();
  return new Promise((resolve) => {
    const finish = () => {
      document.removeEventListener("visibilitychange", finish);
      cancelAnimationFrame(request);
      draw(seconds);
      resolve();
    };
    const step = (now) => {
      const elapsed = Math.max(now - start, 0) / 1000;
      if (elapsed >= seconds || isCancelled()) return finish();
      draw(elapsed);
      request = requestAnimationFrame(step);
    };
    let request = requestAnimationFrame(step);
    document.addEventListener("visibilitychange", finish);
    if (document.hidden) finish();
  });
}

function setOut(layer, coins) {
  const discs = new Map();
  for (const [id, red, x, y] of [...coins, [STRIKER, false, 0, 0]]) {
    const disc = document.createElementNS(SVG, "use");
    disc.setAttribute("href", id === STRIKER ? "#striker-disc" : red ? "#red-coin" : "#black-coin");
    put(disc, x, y);
    discs.set(id, disc);
  }
  layer.replaceChildren(...discs.values());
  return discs;
}

function drawAt(disc, keyframes, { deceleration, exits }, time) {
  const keyframe = keyframes.findLast(([, at]) => at <= time);
  if (!keyframe) return;
  const [id, since, x, y, vx, vy] = keyframe;
  const toStop = Math.hypot(vx, vy) / deceleration;
  const elapsed = Math.min(time - since, toStop);
  const travel = toStop && elapsed * (1 - elapsed / (2 * toStop));
  const [, leftAt, way] = exits.find(([gone]) => gone === id) ?? [];
  if (!(time >= leftAt)) return put(disc, x + vx * travel, y + vy * travel);

  // A pocketed disc sinks; one that jumps rises over the frame.
  const share = Math.min((time - leftAt) / EXIT_SECONDS, 1);
  const outward = way === "jump" ? 1 + 0.12 * share : 1;
  put(disc, x * outward, y * outward, way === "jump" ? 1 + share : 1 - share / 2, 1 - share);
}

function goingBack(discs, { after, returned }) {
  const journeys = after.filter(([id]) => returned.includes(id)).map(([id, , x, y]) => {
    const disc = discs.get(id);
    return { disc, from: disc.point, x, y };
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

function tell({ words, scores }) {
  document.getElementById("last-turn").textContent = words;
  scores.forEach((score, index) => (document.getElementById(`score-${index + 1}`).textContent = score));
}
