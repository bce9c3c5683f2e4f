// Presses the button whose aria-keyshortcuts names the key, unless someone is typing.

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  document.querySelector(`button[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});
