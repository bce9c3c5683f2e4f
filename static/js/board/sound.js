// The board's sounds, the buzz for "your turn", and the one switch for both.

import { recall, remember } from "./preferences.js";

// Each is a short tone that falls in pitch. Where several come at once, the heaviest is heard.
const TONES = {
  frame: { weight: 1, wave: "triangle", from: 420, to: 200, seconds: 0.05 },
  hit: { weight: 2, wave: "triangle", from: 2400, to: 1100, seconds: 0.035 },
  exit: { weight: 3, wave: "sine", from: 320, to: 90, seconds: 0.22 },
};
const LOUDEST_SPEED = 3000; // Millimetres a second.
const BUZZ_MILLISECONDS = 80;

let audio = null;
const isOn = () => recall("sound") !== "off";

// The noises in a shot, in time order. Two discs that change course together have hit each
// other, and one that does so alone has met the frame.
export function noisesOf({ keyframes, exits }) {
  const speedsAt = new Map();
  for (const [, time, , , vx, vy] of keyframes) {
    if (vx || vy) speedsAt.set(time, [...(speedsAt.get(time) ?? []), Math.hypot(vx, vy)]);
  }
  const knocks = [...speedsAt].map(([time, speeds]) => ({
    time,
    tone: speeds.length > 1 ? TONES.hit : TONES.frame,
    loudness: Math.min(Math.max(...speeds) / LOUDEST_SPEED, 1),
  }));
  const drops = exits.map(([, time]) => ({ time, tone: TONES.exit, loudness: 1 }));
  return [...knocks, ...drops].sort((one, other) => one.time - other.time);
}

// Sounds the chief one of these noises.
export function playNoise(noises) {
  if (!noises.length || !isOn() || audio?.state !== "running") return;
  const rank = ({ tone, loudness }) => tone.weight + loudness;
  const { tone, loudness } = noises.reduce((one, other) => (rank(other) > rank(one) ? other : one));
  const [start, end] = [audio.currentTime, audio.currentTime + tone.seconds];
  const source = new OscillatorNode(audio, { type: tone.wave });
  const volume = new GainNode(audio);
  source.frequency.setValueAtTime(tone.from, start).exponentialRampToValueAtTime(tone.to, end);
  volume.gain.setValueAtTime(0.05 + 0.35 * loudness, start).exponentialRampToValueAtTime(0.001, end);
  source.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

export function buzz() {
  // Browsers refuse, and log an error, until the page has been touched.
  if (isOn() && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MILLISECONDS);
}

export function showSwitch() {
  const control = document.getElementById("sound");
  if (control) control.checked = isOn();
}

// A page may start its audio only during a press.
function wake() {
  if (!isOn() || !document.getElementById("board") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

addEventListener("pointerup", wake);
addEventListener("keydown", wake);
addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  remember("sound", target.checked ? "on" : "off");
  wake();
});
showSwitch();
