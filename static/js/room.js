// Keeps a room's page at the server's version, and posts its forms without a reload.
//
// Before each update, "room:updating" is sent with the incoming state as detail.next; a
// listener may delay the update with detail.waitUntil(promise). "room:updated" follows it.
//
// Presses are sent in order, each with what its page showed. Two attributes change that:
// a form's data-queued has a press that waited take the version that has come since, and
// a button's data-repeats makes each tap count, even while the last is on its way.
// A form with data-automatic is sent by a script, which also tries again. Nobody pressed it, so
// it closes no message or question, and nobody is told to press it again.

import "./copy.js";
import { handsOff, keepingFocus } from "./attention.js";
import { follow } from "./events.js";
import { showError, showMessages } from "./messages.js";
import { morph, parse } from "./morph.js";
import { newPress, showOnTheirWay } from "./presses.js";
import { actionOf, fieldsOf, send } from "./requests.js";

const DOUBLE_CLICK = 250; // Milliseconds. Two taps that are both meant come further apart.
const NO_ANSWER = "The server did not answer. This page will catch up when it is back.";
const NOT_RECEIVED = "Your last press did not get through. Try it again.";

const room = document.getElementById("room");
const banner = document.getElementById("connection");
const state = () => document.getElementById("state").dataset;
const shownVersion = () => Number(state().version);

let announced = shownVersion();
let isInDoubt = false;
let unanswered = null; // The message about a press that had no answer, and its page's version.
let retry = null;

// Updates and answers take turns, so that an older state never covers a newer one.
let latestStep = Promise.resolve();
const inTurn = (step) => (latestStep = latestStep.then(step).catch(reportError));

function catchUp() {
  return inTurn(async () => {
    try {
      while (isInDoubt || announced > shownVersion()) {
        const wanted = announced;
        const { status, text } = await send(room.dataset.fragment + location.search, { seconds: 8 });
        if (status === 404) return location.reload(); // The page then says what happened.
        if (status !== 200) throw new Error(`The fragment was refused with ${status}`);
        await show(parse(text));
        isInDoubt = false;
        // A restored database can be behind what was once announced.
        if (shownVersion() < wanted) announced = shownVersion();
      }
      showConnected();
    } catch {
      banner.hidden = false;
      clearTimeout(retry);
      retry = setTimeout(catchUp, 1000);
    }
  });
}

function showConnected() {
  banner.hidden = true;
  unanswered?.message.remove();
  if (unanswered?.version === shownVersion()) showError(NOT_RECEIVED);
  unanswered = null;
}

async function show(fragment) {
  const next = fragment.querySelector("#state");
  const before = { ...state() };
  if (next.dataset.go && !before.go) location.assign(next.dataset.go);

  const delays = [];
  tell("room:updating", { next, waitUntil: (promise) => delays.push(promise) });
  await Promise.allSettled(delays);
  await handsOff();
  keepingFocus(room, () => morph(room, fragment));
  document.title = `${state().title} · Tabletop`;
  if (state().announce !== before.announce) {
    document.getElementById("announcer").textContent = state().announce;
  }
  tell("room:updated");
}

function tell(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

// Presses

const presses = [];
let latestPress = Promise.resolve();
let askedAbout = null; // The form whose press the server has put a question about.

const showPresses = () => showOnTheirWay(presses.filter((press) => !press.isAnswered).map((press) => press.button));

// A press is answered with the new state, a message or question, or a page to go to.
async function post(press) {
  const { form, url, fields } = press;
  if (form.matches("[data-queued]") && fields.has("version")) fields.set("version", shownVersion());
  const { status, text, go, isMessage } = await send(url + location.search, { body: fields, seconds: 30 });
  if (go) return location.assign(go);
  press.isAnswered = true;
  showPresses();
  const answer = parse(text);
  if (isMessage) {
    isInDoubt = true;
    askedAbout = form;
    return showMessages(...answer.children);
  }
  // Only our own errors are fit to show: a proxy's is a whole document.
  const version = answer.querySelector("#state")?.dataset.version;
  if (version === undefined) throw new Error(`The post failed with ${status}`);
  const done = room.contains(form) ? form : askedAbout;
  done?.reset();
  done?.closest("details.closes")?.removeAttribute("open");
  await inTurn(() => Number(version) >= shownVersion() && show(answer));
}

async function carryOut(press) {
  await post(press).catch(() => {
    isInDoubt = true;
    if (press.isAutomatic) return;
    unanswered = { message: showError(NO_ANSWER), version: shownVersion() };
  });
  const caughtUp = catchUp();
  if (isInDoubt) await caughtUp;
  presses.shift();
  room.classList.toggle("waiting", presses.length > 0);
  showPresses();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || !form.matches("[data-live]") || button?.matches("[formmethod]")) return;
  event.preventDefault();
  const fields = new URLSearchParams(fieldsOf(form, button));
  const url = actionOf(form, button);
  const meaning = url + [...fields].filter(([name]) => !["press", "csrfmiddlewaretoken"].includes(name));
  if (button?.matches("[data-repeats]")) fields.set("press", newPress());
  else if (presses.some((press) => press.meaning === meaning)) return;
  const press = { form, button, url, fields, meaning, isAutomatic: form.matches("[data-automatic]") };
  const isFirst = presses.push(press) === 1;
  if ((isFirst && !press.isAutomatic) || form.closest("dialog")) showMessages();
  room.classList.add("waiting");
  showPresses();
  latestPress = latestPress.then(() => carryOut(press));
});

// The page can be updated between the halves of a double click, and the second would then count.
let lastClickAt = -Infinity;
room.addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  const isMeant = form?.matches("[data-queued]") && event.timeStamp - lastClickAt > DOUBLE_CLICK;
  if (form && event.detail > 1 && !isMeant) event.preventDefault();
  lastClickAt = event.timeStamp;
});

follow(room.dataset.events, {
  onVersion(version) {
    announced = Math.max(announced, version);
    // The answer to a press brings the new state, so there is no need to fetch it as well.
    if (presses.length) return latestPress.then(catchUp);
    // A version that is behind is a late heartbeat, or a restored database.
    isInDoubt ||= !banner.hidden || version < shownVersion();
    catchUp();
  },
  onLost: () => (banner.hidden = false),
  onGone: () => location.reload(),
});
