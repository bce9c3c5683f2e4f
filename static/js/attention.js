// What the person's finger and keyboard are on, which a live update must respect.

let pressed = null;
let focused = ""; // Kept while that control is away or disabled, as during the other's turn.

addEventListener("pointerdown", () => {
  focused = "";
  pressed ??= new Promise((resolve) => {
    const over = new AbortController();
    const release = () => {
      over.abort();
      pressed = null;
      setTimeout(resolve); // After the click that follows.
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, release, { signal: over.signal });
    }
    setTimeout(() => over.signal.aborted || release(), 5000);
  });
}, true);

// Resolves once no press is under way. A button that changes in mid-press would get its click.
export const handsOff = () => pressed;

// Makes a change, and gives the focus back if the change took it.
export function keepingFocus(container, change) {
  if (document.activeElement.matches(":not(body, h1, h2)")) focused = document.activeElement.id;
  change();
  if (!focused || !document.activeElement.matches("body, h1, h2, :disabled")) return;
  const control = document.getElementById(focused);
  // The heading is somewhere for the keyboard to go on from, while its control is away.
  const next = control?.matches(":not(:disabled)") ? control : container.querySelector("h1, h2");
  if (next && next !== control) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}
