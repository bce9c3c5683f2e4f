// Makes each range grid one stop for Tab, within which the arrow keys move.

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

document.addEventListener("keydown", (event) => {
  const cells = [...(event.target.closest(".range-grid")?.children ?? [])];
  if (event.key === "Tab") {
    // From the grid's end, the browser's own next step leaves it.
    cells.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
  } else if (cells.length && event.key in STEPS) {
    event.preventDefault();
    cells[cells.indexOf(event.target) + STEPS[event.key]]?.focus();
  }
});
