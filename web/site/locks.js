// The locks by which a tab keeps other tabs from taking over its games. At an address that is not secure a browser has
// none, and then another tab may copy a game in progress, but loses none.

import * as app from "./leapstone.js";

/** For each lock that this tab holds, what lets go of it. @type {Map<string, () => void>} */
const held = new Map();

export async function learnOthersLocks() {
  const all = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
  /** @param {LockMode} wanted */
  const paths = (wanted) => all.filter(({ mode }) => mode === wanted).map(({ name }) => name ?? "");
  app.setOthersLocks(paths("exclusive"), paths("shared"));
}

/** Holds the locks that the program holds, and no others. */
export function holdOwnLocks() {
  const [exclusive, shared] = [app.heldLocks(false), app.heldLocks(true)];
  const wanted = [...exclusive, ...shared];
  releaseLocks(wanted);
  for (const path of wanted.filter((path) => !held.has(path))) {
    const released = new Promise((resolve) => held.set(path, () => resolve(undefined)));
    navigator.locks?.request(path, { mode: shared.includes(path) ? "shared" : "exclusive" }, () => released).catch(() => {});
  }
}

/** @param {string[]} kept */
export function releaseLocks(kept) {
  for (const [path, release] of [...held].filter(([path]) => !kept.includes(path))) {
    held.delete(path);
    release();
  }
}
