// Shows how far an upload has got. Without this, the form is posted in the ordinary way.

// Anything smaller is sent before a bar could be read.
const LARGE_FILE = 1024 * 1024;

function show(text, fraction) {
  const box = document.getElementById("upload-progress");
  const [label, bar] = box.children;
  box.hidden = false;
  if (label.textContent !== text) label.textContent = text;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

function setBusy(form, busy) {
  form.toggleAttribute("data-busy", busy);
  if (!busy) document.getElementById("upload-progress").hidden = true;
}

function fail(form, text) {
  setBusy(form, false);
  const message = Object.assign(document.createElement("p"), { className: "message error" });
  message.textContent = text;
  document.getElementById("messages").replaceChildren(message);
}

function finish(form, request) {
  if (request.responseURL !== form.action) return location.assign(request.responseURL);
  // It was refused, and the answer is a page that says why.
  const main = request.response?.querySelector("main");
  if (!main) return fail(form, `The upload was refused (${request.status}). Nothing was stored.`);
  document.querySelector("main").replaceWith(main);
  scrollTo(0, 0);
}

function send(form) {
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => show("Uploading…", loaded / total);
  request.upload.onload = () => show("Naming the hands…");
  request.onload = () => finish(form, request);
  request.onerror = () => fail(form, "The upload broke off. Check the connection and try again.");
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  show("Uploading…", 0);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "upload") return;
  if (form.hasAttribute("data-busy")) return event.preventDefault();

  const input = form.elements.file;
  if (event.submitter?.name === "sample") input.value = "";
  const size = input.files[0]?.size ?? 0;
  setBusy(form, true);
  if (size < LARGE_FILE) return show("Naming the hands…");
  event.preventDefault();
  if (size > Number(input.dataset.limit)) fail(form, input.dataset.tooLarge);
  else send(form);
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", () => setBusy(document.getElementById("upload"), false));
