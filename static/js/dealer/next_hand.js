// In hold'em the next hand deals itself, once the last has been on show for long enough.
// Every player's page asks for it, and the server takes only the first request.

const room = document.getElementById("room");
let countdown = null;
let countedRound = null;

// The button fills up as the time passes. A page that nobody is looking at does not count.
function count() {
  const button = room.querySelector("#next-round[data-seconds]");
  if (button?.dataset.round === countedRound && !document.hidden) return;
  countdown?.cancel();
  countedRound = null;
  if (!button || document.hidden) return;
  countedRound = button.dataset.round;
  const duration = button.dataset.seconds * 1000;
  countdown = button.animate({ backgroundSize: ["0% 0.25rem", "100% 0.25rem"] }, { duration });
  countdown.onfinish = () => {
    // A press would close a question that is still being read.
    if (document.querySelector("dialog[open]")) countdown.play();
    else if (button.isConnected) button.form.requestSubmit(button);
  };
}

room.addEventListener("click", ({ target }) => {
  if (target.id !== "wait") return;
  countdown?.cancel();
  target.disabled = true;
});
document.addEventListener("room:updated", count);
document.addEventListener("visibilitychange", count);
count();
