// Follows a room's version for as long as the page is open.
// fetch is used in place of EventSource, which hides the status of a failed response.

import { openStream } from "./requests.js";

const RETRY = 1000;
const HIDDEN_RETRY = 4000;
const SILENCE = 10000; // The server repeats the version every four seconds.

let connection = new AbortController();
let isLeaving = false;

export async function follow(url, { onVersion, onLost, onGone }) {
  let crowded = false;
  for (;;) {
    connection = new AbortController();
    isLeaving = false; // The link may have been a download, or the page come back.
    const { signal } = connection;
    // A hidden tab polls: its title stays true, and it holds none of the browser's connections.
    const poll = document.hidden || crowded;
    try {
      const status = await read(poll ? `${url}?poll` : url, connection, onVersion);
      if (status === 404) return onGone();
      crowded = status === 429;
      if (status !== 200 && !crowded) onLost();
    } catch {
      // Firefox breaks off the stream as soon as a link is followed, which is no loss.
      if (signal.reason !== "restart" && !isLeaving) onLost();
    }
    if (signal.reason !== "restart") await pause(document.hidden ? HIDDEN_RETRY : RETRY);
  }
}

async function read(url, controller, onVersion) {
  const watch = () => setTimeout(() => controller.abort("silence"), SILENCE);
  let watchdog = watch();
  try {
    const response = await openStream(url, controller.signal);
    if (!response.ok) return response.status;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = watch();
      const events = (unread + chunk.value).split("\n\n");
      unread = events.pop();
      if (events.length) onVersion(Number(events.at(-1).slice("data:".length)));
    }
    return response.status;
  } finally {
    clearTimeout(watchdog);
  }
}

function pause(milliseconds) {
  connection = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    connection.signal.addEventListener("abort", resolve);
  });
}

const restart = () => connection.abort("restart");
document.addEventListener("visibilitychange", restart);
addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("online", restart);
addEventListener("offline", restart);
