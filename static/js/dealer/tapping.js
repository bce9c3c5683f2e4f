// Tap the thing itself: the deck to draw, or a card and then where it goes.
// A tap only presses the move's own button, and only if that button is in view and enabled.

const room = document.getElementById("room");
const hasChoice = () => Boolean(room.querySelector("[name=cards]:checked"));

// The list beside each button that a tap must set, and the attribute that says to what.
const LISTS = { pass: ["target", "seat"], "give-turn": ["turn_to", "seat"], "add-to": ["group", "group"] };

function moveAt(spot) {
  const kind = hasChoice() ? (spot.dataset.drop ?? (spot.matches(".heap") && spot.dataset.tap)) : spot.dataset.tap;
  const button = kind && room.querySelector(`button[id="${kind}"]:enabled`);
  // The turn marker moves no card, so a tap can hand it on from inside More.
  if (!button || (button.closest(".more") && kind !== "give-turn")) return null;
  const [name, attribute] = LISTS[kind] ?? [];
  const option = name && [...button.form.elements[name].options].find(({ value }) => value === spot.dataset[attribute]);
  return name && !option ? null : { button, option };
}

function markSpots() {
  for (const spot of room.querySelectorAll(".card-table:not(.refereed) :is([data-tap], [data-drop])")) {
    const takesCards = moveAt(spot)?.button.matches(".needs-cards");
    spot.classList.toggle("takes-cards", takesCards === true);
    spot.classList.toggle("takes-tap", takesCards === false);
  }
  for (const button of room.querySelectorAll(".needs-cards")) button.ariaDisabled = hasChoice() ? null : "true";
}

room.addEventListener("click", (event) => {
  const spot = event.target.closest("[data-tap], [data-drop]");
  const move = spot && moveAt(spot);
  if (!move) return;
  event.preventDefault();
  event.stopPropagation();
  if (move.option) move.option.selected = true;
  // With the tap's own count of clicks, so that a double click is known for one.
  move.button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: event.detail }));
}, { capture: true });

document.addEventListener("change", markSpots);
document.addEventListener("room:updated", markSpots);
markSpots();
