// Keeps a room's page at the server's version, and posts its forms without a reload.
//
// Before each update, "room:updating" is sent with the incoming state as detail.next; a
// listener may delay the update with detail.waitUntil(promise). "room:updated" follows it.

import "./copy.js";
import { handsOff, keepingFocus } from "./attention.js";
import { follow } from "./events.js";
import { showError, showMessages } from "./messages.js";
import { morph, parse } from "./morph.js";

const DOUBLE_CLICK = 250; // Milliseconds. Two taps that are both meant come further apart.
const NO_ANSWER = "The server did not answer. Check what the page shows once it is back, then try again.";

const room = document.getElementById("room");
const banner = document.getElementById("connection");
const state = () => document.getElementById("state").dataset;
const shownVersion = () => Number(state().version);

let announced = shownVersion();
let isInDoubt = false;
let postsUnderWay = 0;
let retry = null;

// Updates and answers take turns, so that an older state never covers a newer one.
let latestStep = Promise.resolve();
const inTurn = (step) => (latestStep = latestStep.then(step).catch(reportError));

function request(url, options = {}) {
  const signal = AbortSignal.timeout(options.body ? 30000 : 8000);
  return fetch(url + location.search, { headers: { "HX-Request": "true" }, signal, ...options });
}

function catchUp() {
  return inTurn(async () => {
    try {
      while (isInDoubt || announced > shownVersion()) {
        const wanted = announced;
        const response = await request(`${room.dataset.url}fragment/`);
        if (!response.ok) throw new Error(`The fragment was refused with ${response.status}`);
        await show(parse(await response.text()));
        isInDoubt = false;
        // A restored database can be behind what was once announced.
        if (shownVersion() < wanted) announced = shownVersion();
      }
      banner.hidden = true;
    } catch {
      banner.hidden = false;
      clearTimeout(retry);
      retry = setTimeout(catchUp, 1000);
    }
  });
}

async function show(fragment) {
  const next = fragment.querySelector("#state");
  const before = { ...state() };
  if (next.dataset.go && !before.go) location.assign(next.dataset.go);

  const delays = [];
  send("room:updating", { next, waitUntil: (promise) => delays.push(promise) });
  await Promise.allSettled(delays);
  await handsOff();
  keepingFocus(room, () => morph(room, fragment));
  document.title = `${state().title} · Tabletop`;
  if (state().announce !== before.announce) {
    document.getElementById("announcer").textContent = state().announce;
  }
  send("room:updated");
}

function send(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

// A move is answered with the new state, a message that refuses it, or a page to go to.
async function post(form, url, fields) {
  const body = new URLSearchParams(fields);
  const response = await request(url, { method: "POST", body });
  if (response.headers.has("HX-Redirect")) return location.assign(response.headers.get("HX-Redirect"));
  const answer = parse(await response.text());
  const version = Number(answer.querySelector("#state")?.dataset.version);
  if (Number.isNaN(version)) {
    // Only our own errors are fit to show: a proxy's is a whole document.
    if (!response.headers.has("HX-Retarget")) throw new Error(`The post failed with ${response.status}`);
    isInDoubt = true;
    return showMessages(...answer.children);
  }
  showMessages();
  form.reset();
  form.closest("details.closes")?.removeAttribute("open");
  await inTurn(() => version >= shownVersion() && show(answer));
}

let latestPost = Promise.resolve();

room.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("[data-live]")) return;
  event.preventDefault();
  // Until the answer is shown, the page's forms carry a version that has been used.
  if (postsUnderWay && !form.matches("[data-queued]")) return;
  const fields = new FormData(form, submitter);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  room.classList.toggle("waiting", ++postsUnderWay > 0);
  latestPost = latestPost.then(async () => {
    // A tap that waited its turn takes the one-use token of the page that has come since.
    if (fields.has("token")) fields.set("token", room.querySelector("[name=token]")?.value ?? "");
    await post(form, url, fields).catch(() => {
      isInDoubt = true;
      showError(NO_ANSWER);
    });
    const caughtUp = catchUp();
    if (isInDoubt) await caughtUp;
    room.classList.toggle("waiting", --postsUnderWay > 0);
  });
});

// The page can be updated between the halves of a double click, and the second would then count.
let lastClickAt = -Infinity;
room.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  const isMeant = form?.matches("[data-queued]") && event.timeStamp - lastClickAt > DOUBLE_CLICK;
  if (form && event.detail > 1 && !isMeant) event.preventDefault();
  lastClickAt = event.timeStamp;
});

follow(`${room.dataset.url}events/`, {
  onVersion(version) {
    announced = Math.max(announced, version);
    // The answer to a post brings the new state, so there is no need to fetch it as well.
    if (postsUnderWay) return latestPost.then(catchUp);
    // A version that is behind is a late heartbeat, or a restored database.
    isInDoubt ||= !banner.hidden || version < shownVersion();
    catchUp();
  },
  onLost: () => (banner.hidden = false),
  onGone: () => location.reload(),
});
