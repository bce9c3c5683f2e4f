// Ticks or unticks a club's players, and says what each format would come to for those ticked.

import { send } from "../requests.js";

const form = document.getElementById("new-evening");
const boxes = [...form.querySelectorAll("[name=present]")];
let latest = null;

function count() {
  const ticked = boxes.filter((box) => box.checked).length;
  document.getElementById("ticked").textContent = `${ticked} of ${boxes.length}`;
  return ticked;
}

async function forecast() {
  const query = new URLSearchParams({ players: count(), rounds: form.elements.rounds.value });
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const asked = send(`${form.dataset.forecast}?${query}`, { signal, seconds: 8 });
  const words = await asked.then(({ text }) => JSON.parse(text)).catch(() => ({}));
  if (signal.aborted) return;
  // With no answer, saying nothing is better than a count that no longer holds.
  for (const line of form.querySelectorAll("[data-format]")) line.textContent = words[line.dataset.format] ?? "";
}

for (const button of form.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    const keys = new Set(button.dataset.tick.split(" "));
    for (const box of boxes) box.checked = keys.has("all") || keys.has(box.value);
    forecast();
  });
}
form.addEventListener("input", ({ target }) => ["present", "rounds"].includes(target.name) && forecast());
// Back and a reload restore the ticks, which the server did not know of.
addEventListener("pageshow", () => (boxes.some((box) => box.checked !== box.defaultChecked) ? forecast() : count()));
