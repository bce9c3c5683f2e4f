// Cards move from where they were to where they go.
//
// The page is measured before and after each update. A face that is in both travels between its
// two spots. Cards that are face down at either end are known only by how each place's count changed.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const TIMING = { duration: 320, easing: "cubic-bezier(0.3, 0.7, 0.4, 1)", fill: "backwards" };
const STAGGER = 35; // Milliseconds between cards that go the same way.
const MAX_BACKS = 5; // In flight to one place.

function measure() {
  return new Map(
    [...document.querySelectorAll("[data-place]")].map((element) => {
      const cards = [...element.querySelectorAll("[data-card]")];
      const faces = cards.map((card) => ({ card, face: card.dataset.card, box: card.getBoundingClientRect() }));
      return [element.dataset.place, { count: Number(element.dataset.count), box: anchorOf(element), faces }];
    }),
  );
}

// Where a face-down card lands in a place, or leaves it.
function anchorOf(place) {
  const card = [...place.querySelectorAll(".card, .gap")].at(-1);
  if (card) return card.getBoundingClientRect();
  const { x, y, width, height } = place.getBoundingClientRect();
  return new DOMRect(x + width / 2 - 15, y + height / 2 - 21, 30, 42);
}

function travel(before, after) {
  const change = (key) => (after.get(key)?.count ?? 0) - (before.get(key)?.count ?? 0);
  const places = new Map([...before, ...after]);
  const source = [...before].find(([key]) => change(key) < 0)?.[1].box;
  const gainers = [...places.keys()].filter((key) => change(key) > 0);

  const left = [...before].flatMap(([key, { faces }]) => faces.map((face) => ({ ...face, key })));
  const claim = (test) => (left.some(test) ? left.splice(left.findIndex(test), 1)[0] : null);
  const arrivals = [];
  for (const [key, { faces }] of after) {
    for (const now of faces) {
      const then = claim((old) => old.key === key && old.face === now.face);
      if (then) slide(now.card, then.box, now.box);
      else arrivals.push({ ...now, key });
    }
  }
  arrivals.forEach((now, index) => {
    const from = claim((old) => old.face === now.face)?.box ?? (change(now.key) > 0 && source);
    if (from) slide(now.card, from, now.box, Math.min(index, 13) * STAGGER);
  });

  if (!source || !gainers.length) return;
  const gone = left.filter(({ key }) => change(key) < 0);
  for (const { copy, box } of gone) fly(copy, box, places.get(gainers[0]).box);
  if (gone.length) return;
  for (const key of gainers) {
    const unseen = change(key) - arrivals.filter((now) => now.key === key).length;
    for (let index = 0; index < Math.min(unseen, MAX_BACKS); index++) {
      const back = Object.assign(document.createElement("span"), { className: "card back" });
      fly(back, source, places.get(key).box, index * STAGGER * 2);
    }
  }
}

const offset = (box, from) => `translate(${box.x - from.x}px, ${box.y - from.y}px) scale(${box.width / from.width})`;

function slide(card, from, to, delay = 0) {
  if (!to.width || (Math.abs(from.x - to.x) < 2 && Math.abs(from.y - to.y) < 2)) return;
  const moving = { transformOrigin: "0 0", zIndex: 6 };
  card.animate([{ ...moving, transform: offset(from, to) }, { ...moving, transform: "none" }], { ...TIMING, delay });
}

// A picture of a card, for one that is not on the page at the end of its way.
function fly(picture, from, to, delay = 0) {
  picture.classList.add("in-flight");
  Object.assign(picture.style, { left: `${from.x}px`, top: `${from.y}px` });
  picture.style.setProperty("--card-width", `${from.width}px`);
  document.body.append(picture);
  const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.85 }, { transform: offset(to, from), opacity: 0 }];
  picture.animate(frames, { ...TIMING, delay }).finished.finally(() => picture.remove());
}

// The update may reuse a card's element for another card, so its picture is taken first.
function withCopies(places) {
  for (const { faces } of places.values()) {
    for (const face of faces) {
      face.copy = face.card.cloneNode(true);
      face.copy.ariaHidden = "true";
    }
  }
  return places;
}

let before = null;

export function notePlaces() {
  before = stillness.matches || document.hidden ? null : withCopies(measure());
}

export function travelFromNotedPlaces() {
  if (!before) return;
  // A card that is still on its way would be measured where it is, not where it belongs.
  for (const card of document.querySelectorAll("[data-place] [data-card]")) card.getAnimations().forEach((way) => way.finish());
  travel(before, measure());
}

document.addEventListener("room:updating", notePlaces);
document.addEventListener("room:updated", travelFromNotedPlaces);
