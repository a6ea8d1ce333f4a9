// Starts the program, and is its host.

import { describe } from "./access.js";
import { NETWORKS, OTHERS, fetchAsset, unpack } from "./assets.js";
import { listenForBack, setSheetOpen } from "./back.js";
import { element, fail, hasFailed, uncover } from "./cover.js";
import { download, listenForFiles, pickFile, printPage } from "./files.js";
import init, * as app from "./leapstone.js";
import { play } from "./sound.js";
import { askForStorage, discard, keep, load, saveAtEachParting, saveBeforeLeaving } from "./storage.js";
import { Workers } from "./workers.js";

const CARRY_ON = "Reload the page to carry on from the last saved move.";
const TOO_OLD = "This browser is too old for Leapstone, or has WebAssembly turned off. Update it, or try another.";
const NO_WEBGL = "Leapstone needs WebGL, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.";
/** The keys that the window has Alt for, and that a browser might act on too. */
const ALT_KEYS = /^(Key[BCDEGKLNRT]|Digit[123])$/;

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
/** The assets that the page itself reads. @type {Map<string, Uint8Array>} */
const assets = new Map();
/** What stops each order that is under way. @type {Map<number, AbortController>} */
const stops = new Map();
/** @type {(value?: unknown) => void} */
let onBoard;
const firstBoard = new Promise((resolve) => (onBoard = resolve));
export const workers = new Workers(firstBoard);

const host = {
  askForStorage,
  keep,
  discard,
  download,
  pickFile,
  play,
  printPage,
  /** @param {string} cause */
  panicked: (cause) => fail(`Leapstone had to stop. ${CARRY_ON}`, cause),
  /** @param {string} name */
  asset: (name) => assets.get(name),
  /** @type {(queue: number, id: number, request: Uint8Array, path?: string, file?: Uint8Array<ArrayBuffer>) => Promise<void>} */
  async send(queue, id, request, path, file) {
    const [stop, files] = [new AbortController(), new Map(path && file ? [[path, new Blob([file])]] : [])];
    stops.set(id, stop);
    const { failure, written } = await workers.run(queue, { request, files, onNews: (news) => app.takeInNews(id, news) }, stop.signal);
    for (const [path, blob] of written) app.fileWritten(path, new Uint8Array(await blob.arrayBuffer()));
    stops.delete(id);
    app.endOrder(id, failure);
  },
  /** @param {number} id */
  stop: (id) => stops.get(id)?.abort(),
  /** @param {number} queue */
  release: (queue) => workers.release(queue),
  /** @param {string} json */
  show(json) {
    /** @type {import("./access.js").Screen} */
    const screen = JSON.parse(json);
    onBoard();
    describe(screen);
    setSheetOpen(screen.canGoBack);
    document.documentElement.style.background = screen.surround;
    element("meta[name=theme-color]").setAttribute("content", screen.surround);
  },
  isFullScreen: () => Boolean(document.fullscreenElement),
  /** @param {boolean} isOn */
  setFullScreen(isOn) {
    const change = isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => app.warn("The browser did not allow full screen."));
  },
  address: () => location.origin + location.pathname,
  canSendLinks: () => "share" in navigator,
  // It fails when the user changes their mind, and Copy is there for any other cause.
  /** @param {string} url */
  sendLink: (url) => void navigator.share({ url }).catch(() => {}),
  askToPaste() {
    navigator.clipboard.readText().then(app.paste, () => app.warn("The browser did not allow Leapstone to read the clipboard."));
  },
};

async function afterFirstBoard() {
  uncover();
  canvas.focus();
  // One at a time, so that a network which a worker is waiting for gets half of the connection.
  for (const name of OTHERS) assets.set(name, new Uint8Array(await (await fetchAsset(name)).arrayBuffer()));
  app.assetsHaveArrived();
  for (const name of NETWORKS) await fetchAsset(name);
  // Where a browser refuses, the page still works while it is online.
  await navigator.serviceWorker?.register(new URL("../service-worker.js", import.meta.url)).catch(() => {});
}

/** The fragment is then taken off the address, so that a reload does not open the link again. */
function openLink() {
  if (!/^#leapstone/i.test(location.hash)) return;
  app.openLink(location.hash);
  history.replaceState(history.state, "", location.pathname + location.search);
}

function followPreferences() {
  const [motion, pointer] = [matchMedia("(prefers-reduced-motion: reduce)"), matchMedia("(pointer: coarse)")];
  const tell = () => app.setHost(Boolean(document.fullscreenEnabled), Boolean(navigator.clipboard?.readText), motion.matches, pointer.matches);
  motion.onchange = pointer.onchange = tell;
  tell();
}

/** A browser that imitates a phone counts the real screen's pixels. Without that count, eframe works out the right one. */
async function dropFalsePixelCount() {
  /** @type {ResizeObserverEntry | undefined} */
  const size = await new Promise((seen) => new ResizeObserver(([entry]) => seen(entry)).observe(canvas));
  const counted = size?.devicePixelContentBoxSize?.[0];
  if (counted && Math.abs(counted.inlineSize - size.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return fail(TOO_OLD);
  Object.assign(globalThis, { host });
  /** @param {string} file */
  const font = async (file) => new Uint8Array(await (await unpack(file)).arrayBuffer());
  let regular, bold;
  try {
    const module = WebAssembly.compileStreaming(unpack("leapstone.wasm", "application/wasm"));
    [regular, bold] = await Promise.all([font("regular.ttf"), font("bold.ttf"), init({ module_or_path: module }), dropFalsePixelCount()]);
  } catch (error) {
    const isTooOld = error instanceof WebAssembly.CompileError;
    return fail(isTooOld ? TOO_OLD : "Leapstone could not be loaded. Check your connection, and reload the page.", error);
  }
  await load();
  await app.start(canvas, regular, bold).catch((error) => fail(NO_WEBGL, error));
  if (hasFailed) return;
  followPreferences();
  saveAtEachParting();
  listenForBack();
  listenForFiles();
  openLink();
  addEventListener("hashchange", openLink);
  canvas.addEventListener("keydown", (event) => event.altKey && ALT_KEYS.test(event.code) && event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    saveBeforeLeaving();
    fail(`The browser took away Leapstone's graphics. ${CARRY_ON}`);
  });
  // Running out of memory ends the program with no panic.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && host.panicked(String(error)));
  await firstBoard;
  await afterFirstBoard();
}

start().catch(host.panicked);
