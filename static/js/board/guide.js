// The aiming guide: the striker's line to its first contact, and where that coin will head.
// Everything here is in the viewer's frame, with their own baseline at the bottom.

const ONWARD_LENGTH = 260;

export function drawGuide(data, { position, angle, power }) {
  const flip = data.side === 1 ? 1 : -1;
  const coins = data.coins.map(([, , x, y]) => ({ x: x * flip, y: y * flip }));
  const reach = data.strikerRadius + data.coinRadius;
  const from = { x: position * data.halfTravel, y: data.strikerLine };
  const radians = (angle * Math.PI) / 180;
  const heading = { x: Math.sin(radians), y: -Math.cos(radians) };

  let distance = toFrame(from, heading, data.halfSide - data.strikerRadius);
  let struck = null;
  for (const coin of coins) {
    const contact = toContact(from, heading, coin, reach);
    if (contact < distance) [distance, struck] = [contact, coin];
  }
  const stop = along(from, heading, distance);

  set("striker", { x: from.x });
  const share = (millimetres) => `${50 + (100 * millimetres) / document.querySelector("#board svg").viewBox.baseVal.width}%`;
  Object.assign(document.getElementById("grip").style, { left: share(from.x), top: share(from.y) });
  set("ghost", { cx: stop.x, cy: stop.y, r: data.strikerRadius });
  set("meter-level", { width: power });
  document.getElementById("meter-reading").textContent = Math.round(power);
  line("guide", from, stop);
  if (struck) {
    const onward = { x: (struck.x - stop.x) / reach, y: (struck.y - stop.y) / reach };
    const room = toFrame(struck, onward, data.halfSide - data.coinRadius);
    line("onward", struck, along(struck, onward, Math.min(room, ONWARD_LENGTH)));
  } else {
    line("onward", from, from);
  }
  const isBlocked = cutsCircle(data, position) || coins.some(({ x, y }) => Math.hypot(x - from.x, y - from.y) < reach);
  document.getElementById("board").classList.toggle("blocked", isBlocked);
}

// Whether the striker would cover part of a base circle, in a game that forbids it.
export const cutsCircle = ({ circleEdge }, position) => circleEdge?.[0] < Math.abs(position) && Math.abs(position) < circleEdge[1];

export function line(id, from, to) {
  set(id, { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

function set(id, attributes) {
  const element = document.getElementById(id);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function along(point, heading, distance) {
  return { x: point.x + heading.x * distance, y: point.y + heading.y * distance };
}

function toFrame(point, heading, edge) {
  const axis = (at, speed) => (speed ? (Math.sign(speed) * edge - at) / speed : Infinity);
  return Math.min(axis(point.x, heading.x), axis(point.y, heading.y));
}

function toContact(point, heading, coin, reach) {
  const [dx, dy] = [coin.x - point.x, coin.y - point.y];
  const ahead = dx * heading.x + dy * heading.y;
  const slack = reach ** 2 - (dx ** 2 + dy ** 2 - ahead ** 2);
  return ahead > 0 && slack >= 0 ? ahead - Math.sqrt(slack) : Infinity;
}
