// The messages that float over the top of every page, and the questions that come the same way.

const messages = document.getElementById("messages");

// Shows what the server sent, or nothing.
export function showMessages(...elements) {
  messages.querySelector("dialog")?.close?.(); // This gives the focus back.
  messages.replaceChildren(...elements);
  putQuestion();
}

export function showError(text) {
  const message = document.getElementById("error-message").content.firstElementChild.cloneNode(true);
  message.prepend(text);
  showMessages(message);
  return message;
}

function putQuestion() {
  const question = messages.querySelector("dialog");
  if (!question?.showModal) return;
  question.removeAttribute("open");
  question.showModal();
  question.addEventListener("close", () => question.remove());
}

putQuestion();
messages.addEventListener("click", ({ target }) => target.closest(".dismiss")?.parentNode.remove());
addEventListener("keydown", ({ key }) => key === "Escape" && showMessages());
// Back must not bring up what no longer applies.
addEventListener("pagehide", () => showMessages());
