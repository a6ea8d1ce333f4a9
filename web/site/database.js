// IndexedDB, with promises. What is stored here opens in every later version: see docs/dev/browser.md.

/** Some browsers never answer when they refuse. */
const PATIENCE_MS = 10_000;

/** @type {IDBDatabase | undefined} */
export let connection;

/** Opens the database, unless it is open. A browser may close it at any time. */
export async function database() {
  if (connection) return connection;
  const opening = indexedDB.open("leapstone", 1);
  opening.onupgradeneeded = () => ["files", "revision", "tables"].forEach((name) => opening.result.createObjectStore(name));
  /** @type {Promise<never>} */
  const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("no answer")));
  const opened = await Promise.race([result(opening), silence]);
  opened.onclose = opened.onversionchange = disconnect;
  return (connection = opened);
}

export function disconnect() {
  connection?.close();
  connection = undefined;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {IDBObjectStore} store
 * @returns {Promise<Map<string, T>>}
 */
export async function contents(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return new Map(keys.map((key, index) => [String(key), values[index]]));
}

/** @param {IDBTransaction} transaction */
export function commit(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}
