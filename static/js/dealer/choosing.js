// Choosing a game fills in its seats and its privacy, which can then be changed.

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".game-form *")) return;
  const { players, referee, private: isPrivate, hides_hands: hidesHands, ticked_for: tickedFor } = target.form.elements;
  // A refereed table is always private.
  if (target === referee && referee.checked && isPrivate) isPrivate.checked = true;
  if (target === isPrivate && !isPrivate.checked && referee.offsetParent) referee.checked = false;
  if (target.name !== "game") return;
  const game = target.selectedOptions[0].dataset;
  players.value = Math.min(Math.max(players.value, game.minSeats), game.maxSeats);
  if (!tickedFor) return;
  isPrivate.checked = "private" in game;
  hidesHands.checked = "hidesHands" in game;
  tickedFor.value = target.value;
});
