// What holds for every form on the site.

import "./messages.js";

// Shows which presses are on their way. One made by a gesture has no button.
export function showOnTheirWay(buttons) {
  for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
  for (const button of buttons) button?.setAttribute("aria-busy", "true");
  document.documentElement.classList.toggle("waiting", buttons.length > 0);
}

// A token that tells the server that this press repeats no other.
export const newPress = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (method === "post" && !defaultPrevented) showOnTheirWay([submitter]);
});

// Back can bring a page back just as it was left. A press made there is a new one.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  showOnTheirWay([]);
  for (const field of document.getElementsByName("press")) field.value = newPress();
});

// Browsers take Enter in a tick box as a press of the form's first button, whichever that is.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[type=checkbox], [type=radio]") || !target.form) return;
  const buttons = [...target.form.elements].filter(({ type }) => type === "submit");
  if (buttons.length < 2 || target.matches("[data-enter-submits] *")) return;
  event.preventDefault();
  target.click();
});
