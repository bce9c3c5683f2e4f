// Comforts at the table. Every move also works without them.

import "./choosing.js";
import "./dragging.js";
import "./tapping.js";
import "./travel.js";
import "./offers.js";
import "./playback.js";
import "./next_hand.js";

const room = document.getElementById("room");

// A card stays chosen until it leaves its place, so sorting or drawing drops no choice.
room.addEventListener("reset", (event) => {
  if (event.target.id === "moves") event.preventDefault();
});

// More closes once it has been used, but for buttons that are pressed again and again.
room.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.value.startsWith("move-")) submitter?.closest(".more")?.removeAttribute("open");
});
addEventListener("click", ({ target }) => {
  for (const sheet of room.querySelectorAll(".refereed details")) sheet.open &&= sheet.contains(target);
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") room.querySelectorAll(".card-table details").forEach((sheet) => (sheet.open = false));
});

// At an open table, choosing a card chooses its seat, and lets go of other seats' cards.
room.addEventListener("change", ({ target }) => {
  const seat = target.closest(".seat");
  const mover = seat?.querySelector("[type=radio]");
  if (!mover) return;
  mover.checked = true;
  for (const card of room.querySelectorAll("[name=cards]:checked")) card.checked = seat.contains(card);
});

// What is typed belongs to the shuffle or the round that was on show when the typing began.
const firstSeen = new Map();
room.addEventListener("input", ({ target }) => {
  const field = target.form?.querySelector("[data-as-first-seen]");
  if (field && (field === target || !firstSeen.has(field))) firstSeen.set(field, field.value);
});
room.addEventListener("submit", ({ target }) => firstSeen.delete(target.querySelector("[data-as-first-seen]")));

// But a score that was refused, or left unwritten, is wiped when the pad moves on to another row.
const scoreRound = () => document.getElementById("score-round");
let offeredRound = scoreRound()?.defaultValue;
document.addEventListener("room:updated", () => {
  const field = scoreRound();
  const isBeingTyped = firstSeen.has(field) && field.form.contains(document.activeElement);
  if (field && field.defaultValue !== offeredRound && !isBeingTyped) {
    offeredRound = field.defaultValue;
    firstSeen.delete(field);
    field.form.reset();
  }
  for (const [kept, value] of firstSeen) kept.value = value;
});
