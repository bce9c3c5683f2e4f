// Every request that a page makes without a reload. Its other half is tabletop/web/fragments.py.

// Throwing keeps every script that imports this from running, so the plain forms are used.
const needs = [window.SubmitEvent, HTMLFormElement.prototype.requestSubmit, window.TextDecoderStream, window.HTMLDialogElement];
if (needs.includes(undefined)) {
  document.getElementById("not-live")?.removeAttribute("hidden");
  throw new Error("This browser is too old for live pages, so it gets the plain forms.");
}

const WANTS_FRAGMENT = ["Tabletop-Fragment", "yes"];

// Resolves to the answer, whatever its status; rejects if none comes. With a body it is a POST.
// `go` is a page to go to, and `isMessage` says that the text is ours to show above the page.
export function send(url, { body, seconds = 0, signal, onUpload } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch does not tell how much has been sent.
    request.open(body ? "POST" : "GET", url);
    request.setRequestHeader(...WANTS_FRAGMENT);
    request.timeout = seconds * 1000;
    if (onUpload) request.upload.onprogress = ({ loaded, total }) => onUpload(loaded / total);
    request.onload = () =>
      resolve({
        status: request.status,
        text: request.responseText,
        go: request.getResponseHeader("Tabletop-Go"),
        isMessage: request.getResponseHeader("Tabletop-Message") !== null,
      });
    request.onerror = request.ontimeout = request.onabort = ({ type }) => reject(new Error(type));
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

// A response whose body is read as it comes.
export const openStream = (url, signal) => fetch(url, { signal, headers: [WANTS_FRAGMENT] });

// What a press sends. The button is added here, since Safari's FormData ignored it before 16.4.
export function fieldsOf(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

export const actionOf = (form, button) => button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
