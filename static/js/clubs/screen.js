// Fits the big screen, where nobody is there to scroll. Each part gets the largest type at which
// all of it shows. If even the smallest that can be read across a room is too large, it turns pages.

const SECONDS_A_PAGE = 8;
const NEVER_FIT = 32; // So many items that trying would only waste time.
const STEPS = 5; // Of halving the range of sizes.
const SHRUNK = -0.25;

const isAScreen = matchMedia("(min-width: 56rem)");
let turns = 0;

const spills = (element) => element.scrollWidth > element.clientWidth + 1;
const overflows = (box) => box.scrollHeight > box.clientHeight || [box, ...box.querySelectorAll("li a, .tie bdi, tbody th")].some(spills);

// Sets the largest size in a range that passes a test, or else the smallest, and says whether it
// passes. The style sheet turns --fit into a size: 0 can just be read across a room.
function grow(box, low, high, passes) {
  const passesAt = (size) => (box.style.setProperty("--fit", size), passes());
  if (!passesAt(low)) return false;
  if (passesAt(high)) return true;
  for (let step = 0; step < STEPS; step++) {
    const middle = (low + high) / 2;
    if (passesAt(middle)) low = middle;
    else high = middle;
  }
  return passesAt(low);
}

// Only a crowded part may break a word. An item that is taller than a page has to shrink.
function fit(box, items) {
  const allShow = () => !overflows(box);
  const eachShows = () => items.every((item) => item.offsetHeight <= box.clientHeight);
  if (grow(box, 0, 1, allShow)) return;
  box.classList.add("crowded");
  if (!grow(box, 0, 1, allShow) && !eachShows()) grow(box, SHRUNK, 0, eachShows);
}

// Items that share a line stay together, and a table's head is on every page.
function pagesOf(box, items) {
  const edges = items.map((item) => item.getBoundingClientRect());
  const room = box.getBoundingClientRect().bottom - edges[0].top;
  const pages = [];
  let top = -Infinity;
  for (const [index, edge] of edges.entries()) {
    if (edge.bottom - top > room + 0.5 && edge.top > top) {
      pages.push([]);
      top = edge.top;
    }
    pages.at(-1).push(items[index]);
  }
  return pages;
}

// Each step is taken for all parts before the next, so that the long ones are measured only once.
function layOut() {
  const parts = [...document.querySelectorAll("[data-fit]")].map((box) => [box, [...box.querySelectorAll(box.dataset.fit)]]);
  for (const [box, items] of parts) {
    for (const item of items) item.hidden = false;
    box.classList.toggle("crowded", items.length > NEVER_FIT);
    box.style.removeProperty("--fit");
    delete box.parentElement.dataset.page;
  }
  if (!isAScreen.matches) return;
  for (const [box, items] of parts) if (items.length <= NEVER_FIT) fit(box, items);
  const paged = parts.filter(([, items]) => items.length).map(([box, items]) => [box, pagesOf(box, items)]);
  for (const [box, pages] of paged) {
    const turnsPages = pages.length > 1 && !box.matches("[data-first-page]");
    const shown = turnsPages ? turns % pages.length : 0;
    pages.forEach((page, number) => page.forEach((item) => (item.hidden = number !== shown)));
    if (turnsPages) box.parentElement.dataset.page = `${shown + 1} / ${pages.length}`;
  }
}

document.documentElement.classList.add("fitted");
layOut();
document.addEventListener("room:updated", layOut);
addEventListener("resize", layOut);
setInterval(() => (turns++, layOut()), SECONDS_A_PAGE * 1000);
