// The messages that float over the top of every page.

const messages = document.getElementById("messages");

// Shows what the server sent, or nothing.
export function showMessages(...elements) {
  messages.replaceChildren(...elements);
}

export function showError(text) {
  const message = document.getElementById("error-message").content.firstElementChild.cloneNode(true);
  message.prepend(text);
  showMessages(message);
}

messages.addEventListener("click", ({ target }) => target.closest(".dismiss")?.parentNode.remove());
addEventListener("keydown", ({ key }) => key === "Escape" && showMessages());
