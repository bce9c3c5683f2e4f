// Fits the big screen, where nobody is there to scroll. Each part gets the largest type at which
// all of it shows. If even the smallest that can be read across a room is too large, it turns pages.

const SECONDS_A_PAGE = 8;
const STEPS = 5; // Of halving the range of sizes.

const isAScreen = matchMedia("(min-width: 56rem)");
let turns = 0;

const spills = (element) => element.scrollWidth > element.clientWidth + 1;
const overflows = (box) => box.scrollHeight > box.clientHeight || [box, ...box.querySelectorAll("li a, .tie bdi, tbody th")].some(spills);

// The style sheet turns --fit, from 0 to 1, into a size. Only a crowded part may break a word.
function fit(box) {
  const fitsAt = (size) => (box.style.setProperty("--fit", size), !overflows(box));
  box.classList.remove("crowded");
  if (!fitsAt(0)) return box.classList.add("crowded");
  if (fitsAt(1)) return;
  let [low, high] = [0, 1];
  for (let step = 0; step < STEPS; step++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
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

function layOut() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const items = [...box.querySelectorAll(box.dataset.fit)];
    for (const item of items) item.hidden = false;
    delete box.parentElement.dataset.page;
    if (!isAScreen.matches || !items.length) continue;
    fit(box);
    const pages = pagesOf(box, items);
    if (pages.length === 1) continue;
    const shown = turns % pages.length;
    for (const item of items) item.hidden = !pages[shown].includes(item);
    box.parentElement.dataset.page = `${shown + 1} / ${pages.length}`;
  }
}

document.documentElement.classList.add("fitted");
layOut();
document.addEventListener("room:updated", layOut);
addEventListener("resize", layOut);
setInterval(() => (turns++, layOut()), SECONDS_A_PAGE * 1000);
