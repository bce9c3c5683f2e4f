// Replaces a part of the page without disturbing the person who is using it.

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

// A button that is replaced between press and release gets no click.
export const handsOff = () => pressed;

// What has an id keeps its focus, its typed value, its tick and whether it is open.
export function swap(container, html) {
  const edits = [...container.querySelectorAll("input[id], select[id], details[id]")].flatMap(editsOf);
  if (document.activeElement.matches(":not(body, h1, h2)")) focused = document.activeElement.id;
  htmx.swap(container, html, { swapStyle: "innerHTML", settleDelay: 0 });
  for (const [id, property, value] of edits) {
    const element = document.getElementById(id);
    if (element && element[property] !== value) element[property] = value;
  }
  if (focused && document.activeElement === document.body) {
    (document.getElementById(focused) ?? headingOf(container)).focus({ preventScroll: true });
  }
}

// Somewhere for the keyboard to go on from, while its control is away.
function headingOf(container) {
  return Object.assign(container.querySelector("h1, h2"), { tabIndex: -1 });
}

function editsOf(element) {
  const { id } = element;
  if (element.matches("details")) return element.open ? [[id, "open", true]] : [];
  if (element.matches("select")) return [[id, "value", element.value]];
  if (element.checked !== element.defaultChecked) return [[id, "checked", element.checked]];
  const typed = !element.matches("[type=checkbox], [type=radio]") && element.value !== element.defaultValue;
  return typed ? [[id, "value", element.value]] : [];
}
