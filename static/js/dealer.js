// Comforts at the table. Every move works without them.

const room = document.getElementById("room");
const state = () => document.getElementById("state");

// The page can be updated between the two halves of a double click, and the second half
// would then carry a new token.
room.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".felt button, .dealing button")) {
    event.preventDefault();
  }
});

// Until the next update, the other buttons carry a version or a token that has been used.
room.addEventListener("htmx:beforeRequest", () => state().classList.add("waiting"));
room.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) state().classList.remove("waiting");
});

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
