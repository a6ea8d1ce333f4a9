// Fetching the program and its assets, which the build has compressed.

const NAMES = "@ASSETS@".split(" ");
const LONGEST_WAIT_MS = 10_000;

/** Those that have come, by name. @type {Map<string, Blob>} */
export const arrived = new Map();
/** @type {Map<string, Promise<Blob>>} */
const asked = new Map();

/** @param {string} file */
export async function fetchFile(file) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${file}`);
  return response;
}

/**
 * @param {string} file
 * @param {string} [type]
 */
export async function unpack(file, type = "") {
  const { body } = await fetchFile(`${file}.gzip`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": type } });
}

/**
 * Tries until it has come. The window goes on meanwhile.
 * @param {string} name
 * @param {(isLate: boolean) => void} tell
 */
export function fetchAsset(name, tell) {
  const tries = async () => {
    for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        const blob = await (await unpack(`assets/${name}`)).blob();
        arrived.set(name, blob);
        tell(false);
        return blob;
      } catch {
        tell(true);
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
