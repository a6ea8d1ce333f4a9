// Fetching the program and its assets, which the build has compressed.

import * as app from "./leapstone.js";

const NAMES = "@ASSETS@".split(" ");
const LONGEST_WAIT_MS = 10_000;

/** Those that have come, by name. @type {Map<string, Blob>} */
export const arrived = new Map();
/** @type {Map<string, Promise<Blob>>} */
const asked = new Map();
/** Those that did not come at the last try. @type {Set<string>} */
const late = new Set();

/**
 * @param {string} file
 * @param {string} [type]
 */
export async function unpack(file, type = "") {
  const { ok, status, body } = await fetch(new URL(`${file}.gzip`, import.meta.url));
  if (!ok) throw new Error(`the server answered ${status} for ${file}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": type } });
}

/** @type {(name: string, isLate: boolean) => void} */
function note(name, isLate) {
  const wereAny = late.size > 0;
  if (isLate) late.add(name);
  else late.delete(name);
  if (wereAny !== late.size > 0) app.setFetchWarning(!wereAny);
}

/**
 * Tries until it has come. The window goes on meanwhile.
 * @param {string} name
 */
export function fetchAsset(name) {
  const tries = async () => {
    for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        const blob = await (await unpack(`assets/${name}`)).blob();
        arrived.set(name, blob);
        note(name, false);
        return blob;
      } catch {
        note(name, true);
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  };
  const coming = asked.get(name) ?? tries();
  asked.set(name, coming);
  return coming;
}

/** Only a worker has any use for a network. */
export const NETWORKS = NAMES.filter((name) => name.endsWith(".net"));
export const OTHERS = NAMES.filter((name) => !NETWORKS.includes(name));
