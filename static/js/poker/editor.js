// Keeps the line numbers and marks of "Edit and retry" in step with the text. A mark follows its
// line as others are added or removed, and goes once that line is changed.

const box = document.querySelector(".editor textarea");
const margin = document.getElementById("margin");

const lineOf = (mark) => Number(mark.textContent) - 1;
const firstLines = box.defaultValue.split("\n");
const marksByText = new Map();
for (const mark of margin.querySelectorAll("mark")) {
  const text = firstLines[lineOf(mark)];
  marksByText.set(text, [...(marksByText.get(text) ?? []), mark]);
}

function redraw() {
  const unused = new Map([...marksByText].map(([text, marks]) => [text, [...marks]]));
  const parts = [""];
  box.value.split("\n").forEach((text, index) => {
    const mark = unused.get(text)?.shift();
    if (mark) parts.push(Object.assign(mark, { textContent: `${index + 1}\n` }), "");
    else parts[parts.length - 1] += `${index + 1}\n`;
  });
  margin.replaceChildren(...parts);
  for (const link of document.querySelectorAll(".mistakes a")) {
    link.parentElement.classList.toggle("changed", !margin.querySelector(link.hash));
  }
}

function putCaretAfter(mark) {
  const end = box.value.split("\n", lineOf(mark) + 1).join("\n").length;
  box.setSelectionRange(end, end);
  box.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "center" });
}

box.addEventListener("input", redraw);
// The Back button can bring back edited text.
addEventListener("pageshow", redraw);

document.querySelector(".mistakes")?.addEventListener("click", (event) => {
  const mark = event.target.hash && margin.querySelector(event.target.hash);
  if (!mark) return;
  event.preventDefault();
  putCaretAfter(mark);
});
