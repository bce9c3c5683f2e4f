// An on-screen game: new shots are played on the old board before the page updates.

import { startAiming } from "./aiming.js";
import { boardData, playShots } from "./motion.js";

document.addEventListener("room:updating", ({ detail: { next, waitUntil } }) => {
  const shown = Number(document.getElementById("state").dataset.version);
  const shots = boardData(next)?.shots.filter((shot) => shot.version > shown) ?? [];
  waitUntil(playShots(shots, { narrate: true }));
});
document.addEventListener("room:updated", startAiming);
startAiming();
