// Comforts at the table. Every move works without them.

const room = document.getElementById("room");

// At an open table, choosing a card chooses its seat, and lets go of other seats' cards.
room.addEventListener("change", ({ target }) => {
  const place = target.closest(".place");
  const seat = place?.querySelector("[type=radio]");
  if (!seat) return;
  seat.checked = true;
  for (const card of room.querySelectorAll("[name=cards]:checked")) {
    card.checked = place.contains(card);
  }
});
