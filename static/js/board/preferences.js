// What this browser remembers. Where storage is blocked, a choice lasts as long as the page.

const chosen = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`carrom.${name}`) ?? chosen.get(name);
  } catch {
    return chosen.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`carrom.${name}`, value);
  } catch {
    chosen.set(name, value);
  }
}
