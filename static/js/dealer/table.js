// Comforts at the table. Every move also works without them.

import "./choosing.js";
import "./dragging.js";
import "./tapping.js";
import "./travel.js";

const room = document.getElementById("room");

// A card stays chosen until it leaves its place, so sorting or drawing drops no choice.
room.addEventListener("reset", (event) => {
  if (event.target.id === "moves") event.preventDefault();
});

// More closes once it has been used, but for buttons that are pressed again and again.
room.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.value.startsWith("move-")) submitter?.closest(".more")?.removeAttribute("open");
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") room.querySelectorAll("#felt details").forEach((sheet) => (sheet.open = false));
});

// At an open table, choosing a card chooses its seat, and lets go of other seats' cards.
room.addEventListener("change", ({ target }) => {
  const seat = target.closest(".seat");
  const mover = seat?.querySelector("[type=radio]");
  if (!mover) return;
  mover.checked = true;
  for (const card of room.querySelectorAll("[name=cards]:checked")) card.checked = seat.contains(card);
});

// Words belong to the shuffle, and points to the round, that was on show when the typing began.
const firstSeen = new WeakMap();
room.addEventListener("input", ({ target }) => {
  const field = target.form?.querySelector("[data-as-first-seen]");
  if (field && (field === target || !firstSeen.has(field))) firstSeen.set(field, field.value);
});
document.addEventListener("room:updated", () => {
  for (const field of room.querySelectorAll("[data-as-first-seen]")) {
    if (firstSeen.has(field)) field.value = firstSeen.get(field);
  }
});
room.addEventListener("submit", ({ target }) => firstSeen.delete(target.querySelector("[data-as-first-seen]")));
