// Counts who is ticked for a club's next evening, and ticks or unticks everyone.

const form = document.querySelector(".new-evening");
const boxes = [...form.querySelectorAll("[name=present]")];

function count() {
  const ticked = boxes.filter((box) => box.checked).length;
  document.getElementById("ticked").textContent = `${ticked} of ${boxes.length}`;
}

for (const button of form.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    for (const box of boxes) box.checked = button.dataset.tick === "all";
    count();
  });
}
form.addEventListener("change", count);
count();
