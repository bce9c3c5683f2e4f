// Keeps a room's page at the server's version.
//
// Before each update, "room:updating" is sent with the incoming state as detail.next; a
// listener may delay the update with detail.waitUntil(promise). "room:updated" follows it.

import "./copy.js";
import { follow } from "./events.js";
import { handsOff, swap } from "./swap.js";

const room = document.getElementById("room");
const banner = document.getElementById("connection");
const messages = document.getElementById("messages");
const state = () => document.getElementById("state").dataset;

let announced = Number(state().version);
let forced = false;
let updating = false;

async function catchUp() {
  if (updating) return;
  updating = true;
  try {
    while (forced || announced > Number(state().version)) {
      forced = false;
      await update();
    }
    banner.hidden = true;
  } catch {
    banner.hidden = false;
    setTimeout(catchUp, 1000);
  } finally {
    updating = false;
  }
}

async function update() {
  const wanted = announced;
  const response = await fetch(`${room.dataset.url}fragment/${location.search}`, {
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(8000),
  });
  if (!response.ok) throw new Error(`The fragment was refused with ${response.status}`);
  const html = await response.text();
  const next = new DOMParser().parseFromString(html, "text/html").getElementById("state");
  // A restored database can be behind what was once announced.
  if (Number(next.dataset.version) < wanted) announced = Number(next.dataset.version);
  const before = { ...state() };
  if (next.dataset.go && !before.go) location.assign(next.dataset.go);

  const delays = [];
  send("room:updating", { next, waitUntil: (promise) => delays.push(promise) });
  await Promise.allSettled(delays);
  await handsOff();
  swap(room, html);
  document.title = `${state().title} · Tabletop`;
  if (state().announce !== before.announce) {
    document.getElementById("announcer").textContent = state().announce;
  }
  send("room:updated");
}

function send(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

function complain() {
  const text = "The server did not answer. Check what the page shows once it is back, then try again.";
  messages.replaceChildren(Object.assign(document.createElement("p"), { className: "message error", textContent: text }));
}

// Only our own error pages are fit to show: a proxy's is a whole document.
room.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Retarget")) messages.innerHTML = xhr.responseText;
  else complain();
});
room.addEventListener("htmx:sendError", complain);
room.addEventListener("htmx:timeout", complain);

// The page can be updated between the halves of a double click, and the second would then count.
room.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
});

// From a post until the next update, the page's forms carry a version that has been used.
let postedFrom;
room.addEventListener("htmx:beforeRequest", (event) => {
  const { classList, dataset } = document.getElementById("state");
  if (classList.contains("waiting")) return event.preventDefault();
  classList.add("waiting");
  postedFrom = Number(dataset.version);
});

// htmx reports on the form, or on the room if an update has replaced the form meanwhile.
room.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) return;
  if (xhr.status === 200 && !xhr.responseText) {
    const form = document.getElementById(requestConfig.elt.id) ?? requestConfig.elt;
    form.reset();
    form.closest("details.closes")?.removeAttribute("open");
    // The notice usually comes first, and then there is no need to fetch twice.
    announced = Math.max(announced, postedFrom + 1);
  } else {
    document.getElementById("state").classList.remove("waiting");
    forced = true;
  }
  catchUp();
});

follow(`${room.dataset.url}events/`, {
  onVersion(version) {
    announced = Math.max(announced, version);
    // A version can go back only if the database was restored.
    forced ||= !banner.hidden || version < Number(state().version);
    catchUp();
  },
  onLost: () => (banner.hidden = false),
  onGone: () => location.reload(),
});
