// Shows how to shoot, the first time that it is this browser's turn.

import { recall, remember } from "./preferences.js";

let isOpen = false;

export function showLesson() {
  const lesson = document.getElementById("lesson");
  if (!lesson) return;
  isOpen ||= !recall("lesson");
  remember("lesson", "shown");
  lesson.hidden = !isOpen;
}

export function endLesson() {
  isOpen = false;
  document.getElementById("lesson")?.setAttribute("hidden", "");
}
