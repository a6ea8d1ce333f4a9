// Keeps the program's files, which it has in memory, in step with IndexedDB.
//
// The program works on them only in a turn. That is one transaction, so tabs never overlap: it takes in what other tabs
// have stored, lets the program work, and stores what changed. Whatever cannot be stored stays owed.

import { hasFailed } from "./cover.js";
import { commit, connection, contents, database, disconnect, result } from "./database.js";
import * as app from "./leapstone.js";
import { holdOwnLocks, learnOthersLocks, releaseLocks } from "./locks.js";

/** @typedef {{ bytes: Uint8Array | undefined, modified: number }} Entry A folder has no bytes. */

const STORES = ["files", "revision"];
const RETRY_MS = 3000;
const WAY_OUT = "You can still play. To keep a game, download it with Save, or keep everything with Back up.";
const FULL = `Your games are not being saved, because this browser's storage is full. ${WAY_OUT}`;
const REFUSED = `Your games are not being saved, because this browser refuses to store them. ${WAY_OUT}`;

/** The changes that are not yet stored. `null` is a removal. @type {Map<string, Entry | null>} */
const owed = new Map();
/** Names the stored files as this tab last saw them. Each write makes a new one. @type {unknown} */
let revision = NaN;
/** A tab that began without the stored files must never write over them. */
let hasLoaded = false;
let isAsked = false;
let turns = Promise.resolve();
/** @type {string | undefined} */
let warning;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Gives the program the stored files, before it starts. */
export async function load() {
  await learnOthersLocks();
  try {
    await catchUp((await database()).transaction(STORES));
    hasLoaded = true;
  } catch {
    // The first turn tells of it.
  }
}

export function askForStorage() {
  if (!isAsked) turns = turns.then(takeTurn);
  isAsked = true;
}

/** @type {(path: string, bytes: Uint8Array | undefined, modified: number) => void} */
export const keep = (path, bytes, modified) => void owed.set(path, { bytes, modified });
/** @type {(path: string) => void} */
export const discard = (path) => void owed.set(path, null);

async function takeTurn() {
  clearTimeout(retry);
  await learnOthersLocks();
  let hasWorked = false;
  try {
    if (!hasLoaded) throw new Error("the stored files could not be read");
    const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
    await catchUp(transaction);
    hasWorked = true;
    work();
    await write(transaction);
    warn(undefined);
  } catch (error) {
    if (!hasWorked) work();
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!isFull) disconnect();
    warn(isFull ? FULL : REFUSED);
    if (hasLoaded) retry = setTimeout(askForStorage, RETRY_MS);
  }
}

/** @param {IDBTransaction} transaction */
async function catchUp(transaction) {
  const latest = await result(transaction.objectStore("revision").get("latest"));
  if (latest === revision) return;
  /** @type {Map<string, Entry | null>} */
  const stored = await contents(transaction.objectStore("files"));
  app.handOverChanges();
  app.forgetStored();
  new Map([...stored, ...owed]).forEach((entry, path) => entry && app.copyIn(path, entry.bytes, entry.modified));
  revision = latest;
}

function work() {
  isAsked = false;
  // What a panic left half changed must not replace a sound file.
  if (hasFailed) return;
  app.store();
  app.handOverChanges();
  holdOwnLocks();
}

/** @param {IDBTransaction} transaction */
async function write(transaction) {
  const [changes, files, next] = [[...owed], transaction.objectStore("files"), Math.random()];
  if (changes.length === 0) return;
  try {
    changes.forEach(([path, entry]) => (entry ? files.put(entry, path) : files.delete(path)));
    transaction.objectStore("revision").put(next, "latest");
  } catch (error) {
    // A game that is moving must not be removed from one place and never reach the other.
    transaction.abort();
    throw error;
  }
  await commit(transaction);
  revision = next;
  changes.filter(([path, entry]) => owed.get(path) === entry).forEach(([path]) => owed.delete(path));
}

/** @param {string | undefined} text */
function warn(text) {
  if (text !== warning && !hasFailed) app.setStorageWarning(text);
  warning = text;
}

/** A closing page has no time for a turn, so it writes without looking first. */
export function saveBeforeLeaving() {
  if (hasFailed) return;
  app.saveNow();
  work();
  releaseLocks([]);
  if (hasLoaded && connection) {
    write(connection.transaction(STORES, "readwrite"))
      .catch(() => {})
      .finally(() => (revision = NaN));
  }
}

export function saveAtEachParting() {
  addEventListener("pagehide", saveBeforeLeaving);
  addEventListener("pageshow", askForStorage);
  // A phone may end a hidden page with no further word.
  document.addEventListener("visibilitychange", () => hasFailed || app.saveNow());
  addEventListener("beforeunload", (event) => warning && owed.size > 0 && event.preventDefault());
  // Some browsers ask their user, so it waits until there is something to keep.
  for (const type of ["pointerup", "keyup"]) {
    addEventListener(type, () => navigator.storage?.persist?.(), { once: true, capture: true });
  }
}
