// Arrange a hand by dragging a card along it.

const room = document.getElementById("room");
const SLACK = 8; // Pixels that a finger may slide in what is still a tap.

let drag = null;

room.addEventListener("pointerdown", (event) => {
  const card = event.target.closest(".card-table:not(.refereed) :is(.own, .seat.face-up .hand-row) label");
  drag = card && event.button === 0 ? { card, x: event.clientX, y: event.clientY, hasBegun: false } : null;
});

addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  const [x, y] = [clientX - drag.x, clientY - drag.y];
  drag.hasBegun ||= Math.hypot(x, y) > SLACK;
  if (!drag.hasBegun) return;
  drag.card.classList.add("is-dragged");
  drag.card.style.translate = `${x}px ${y}px`;
});

addEventListener("pointercancel", letGo);

addEventListener("pointerup", () => {
  if (!drag?.hasBegun) return letGo();
  const { card } = drag;
  const dropped = card.getBoundingClientRect();
  letGo();
  // The release would otherwise also choose the card.
  const swallow = (click) => click.isTrusted && click.preventDefault();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
  if (card.isConnected) arrange(card, dropped);
});

function letGo() {
  drag?.card.classList.remove("is-dragged");
  drag?.card.style.removeProperty("translate");
  drag = null;
}

// The card takes the place of the one that it was dropped nearest to.
function arrange(card, dropped) {
  const hand = card.closest(".held");
  const cards = [...hand.querySelectorAll("label")];
  const distances = cards.map((other) => {
    const { x, y } = other.getBoundingClientRect();
    return Math.hypot(x - dropped.x, y - dropped.y);
  });
  const [from, to] = [cards.indexOf(card), distances.indexOf(Math.min(...distances))];
  if (from === to) return;
  cards[to][from < to ? "after" : "before"](card);
  const { form } = card.control;
  const mover = card.closest(".seat")?.querySelector("[type=radio]");
  if (mover) mover.checked = true;
  form.elements.order.value = [...hand.querySelectorAll("input")].map(({ value }) => value).join(" ");
  form.requestSubmit(document.getElementById("arrange"));
}
