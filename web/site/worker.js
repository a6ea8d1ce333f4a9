// One worker: it carries out each request that `workers.js` sends, with the files that come with it.

import { Engine, initSync } from "./engine.js";

/**
 * @typedef {{ request: Uint8Array, wanted: string, assets: Map<string, Blob>, files: Map<string, Blob> }} Order
 * @typedef {Order | { module: WebAssembly.Module, tables: string } | { release: true }} FromPage
 */

/** Looking costs up to a few milliseconds. */
const LOOK_EVERY_MS = 60;
/** If this cannot be loaded either, a failure to load an order's address means nothing. */
const ALWAYS_THERE = URL.createObjectURL(new Blob());

/** @type {(message: import("./workers.js").FromWorker) => void} */
const send = (message) => postMessage(message);

/** @type {Engine} */
let engine;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Order} */
let order;
let isStopped = false;
let nextLook = 0;

/** @param {string} address */
function loads(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {Blob} blob */
const bytesOf = (blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

Object.assign(globalThis, {
  host: {
    /** @param {string} failure */
    panicked: (failure) => send({ failure }),
    /** @param {Uint8Array} news */
    tell: (news) => send({ news }),
    isStopped() {
      if (!isStopped && performance.now() >= nextLook) {
        isStopped = !loads(order.wanted) && loads(ALWAYS_THERE);
        nextLook = performance.now() + LOOK_EVERY_MS;
      }
      return isStopped;
    },
    /** The program cannot wait for one, so the page is asked to start again once it has come. @param {string} name */
    asset(name) {
      const blob = order.assets.get(name);
      if (blob) return bytesOf(blob);
      send({ lacks: name });
      throw new Error(`${name} has not arrived`);
    },
    /** @param {string} path */
    sizeOf: (path) => order.files.get(path)?.size,
    /** @param {string} path */
    read(path) {
      const blob = order.files.get(path);
      try {
        return blob && bytesOf(blob);
      } catch {
        // The browser has cleared its storage since.
        return undefined;
      }
    },
    /** @type {(path: string, bytes: Uint8Array<ArrayBuffer>) => void} */
    write(path, bytes) {
      const blob = new Blob([bytes]);
      order.files.set(path, blob);
      send({ path, blob });
    },
  },
});

onmessage = (/** @type {MessageEvent<FromPage>} */ { data }) => {
  try {
    if ("module" in data) {
      memory = initSync({ module: data.module }).memory;
      engine = new Engine(data.tables);
    } else if ("release" in data) {
      engine.release();
    } else {
      [order, isStopped, nextLook] = [data, false, performance.now() + LOOK_EVERY_MS];
      engine.serve(order.request);
      send({ done: memory.buffer.byteLength });
    }
  } catch (error) {
    send({ failure: String(error) });
  }
};
