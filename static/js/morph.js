// Makes a part of the page match new HTML by changing only what differs. Elements stay where
// they are, so an open list, a caret, a selection, typed text and the focus all survive.

// Whether the server last sent each <details> open. Until that changes, the reader decides.
const sentOpen = new WeakMap();
const noteDetails = (root) => root.querySelectorAll("details").forEach((details) => sentOpen.set(details, details.open));
noteDetails(document);

export const parse = (html) => new DOMParser().parseFromString(html, "text/html").body;

// Gives `container` the children of `wanted`.
export function morph(container, wanted) {
  noteDetails(wanted);
  const withId = new Map([...container.querySelectorAll("[id]")].map((element) => [element.id, element]));
  morphChildren(container, wanted, withId);
}

function morphChildren(parent, wanted, withId) {
  const spare = new Set(parent.childNodes);
  const pairs = [...wanted.childNodes].map((model) => [claimById(model, parent, spare, withId), model]);
  for (const pair of pairs) pair[0] ??= claimAlike(pair[1], spare);
  for (const node of spare) node.remove();

  let place = parent.firstChild;
  for (const [kept, model] of pairs) {
    // A new element is built up by the same steps, since it may wrap ones that are kept.
    const node = kept ?? (model.querySelector?.("[id]") && !model.matches("select") ? model.cloneNode() : model);
    if (node !== place) move(parent, node, place);
    if (node !== model) morphNode(node, model, withId);
    place = node.nextSibling;
  }
}

// The element with the model's id, wherever it was; or the child that holds one of its ids.
function claimById(model, parent, spare, withId) {
  if (model.nodeType !== Node.ELEMENT_NODE) return undefined;
  const candidates = model.id
    ? [withId.get(model.id)]
    : [...model.querySelectorAll("[id]")].map(({ id }) => childHolding(withId.get(id), parent));
  const kept = candidates.find((node) => node && isAlike(node, model) && (model.id ? !node.contains(parent) : spare.has(node)));
  spare.delete(kept);
  if (kept) withId.delete(model.id);
  return kept;
}

function childHolding(node, parent) {
  while (node && node.parentNode !== parent) node = node.parentNode;
  return node;
}

function claimAlike(model, spare) {
  for (const node of spare) {
    if (isAlike(node, model) && spare.delete(node)) return node;
  }
  return undefined;
}

// A tick or typed text must never pass to a control that means something else.
function isAlike(node, model) {
  if (node.nodeName !== model.nodeName) return false;
  if (node.nodeType !== Node.ELEMENT_NODE) return true;
  const names = ["id", "type", "name", ...(node.matches("option, [type=checkbox], [type=radio]") ? ["value"] : [])];
  return names.every((name) => node.getAttribute(name) === model.getAttribute(name));
}

function move(parent, node, place) {
  // Only moveBefore keeps the focus, and not every browser has it.
  if (parent.moveBefore && node.isConnected && node.ownerDocument === document) parent.moveBefore(node, place);
  else parent.insertBefore(node, place);
}

function morphNode(node, model, withId) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.matches("details")) {
    const isSentOpen = model.open;
    if (sentOpen.get(node) === isSentOpen) model.open = node.open;
    sentOpen.set(node, isSentOpen);
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model, withId);
}
