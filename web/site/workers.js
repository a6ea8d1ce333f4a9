// The workers that search. Each of the program's queues borrows one, and keeps it for as long as it wants its engine.

import { arrived, fetchAsset } from "./assets.js";
import { commit, contents, database } from "./database.js";

/**
 * @typedef {object} Order
 * @property {Uint8Array} request
 * @property {Map<string, Blob>} files The user's files that it reads.
 * @property {(news: Uint8Array) => void} onNews
 *
 * @typedef {object} Ending
 * @property {string | undefined} failure
 * @property {Map<string, Blob>} written The user's files that it wrote.
 *
 * @typedef {{ done: number } | { failure: string } | { lacks: string }} Outcome `done` has the worker's memory in bytes.
 * @typedef {Outcome | { news: Uint8Array } | { path: string, blob: Blob }} FromWorker
 * @typedef {{ last: Promise<unknown>, worker?: Worker | undefined, bytes: number }} Queue
 */

const STOPPED = "it was stopped";
const TABLES = "/tables";
/** A worker never gives memory back, so one that has grown past this is not kept as the spare. */
const LARGEST_SPARE = 64 << 20;
/** A worker that has not stopped by then is ended. */
const TIME_TO_STOP_MS = 1500;

/** @param {string} source */
const scriptAddress = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** The script is kept in memory, so that a worker can start whatever has become of the server. */
async function fetchProgram() {
  const [wasm, glue, own] = await Promise.all([fetchAsset("engine.wasm"), fetchAsset("engine.js"), fetchAsset("worker.js")]);
  const script = scriptAddress((await own.text()).replace("./engine.js", scriptAddress(await glue.text())));
  return { script, module: await WebAssembly.compile(await wasm.arrayBuffer()) };
}

export class Workers {
  /** @type {Map<number, Queue>} */
  #queues = new Map();
  /** @type {Worker | undefined} */
  #spare;
  /** The endgame tables, which can always be built again. @type {Map<string, Blob>} */
  #tables = new Map();
  #program;

  /** @param {Promise<unknown>} turn Nothing is fetched before it. */
  constructor(turn) {
    this.#program = turn.then(() => Promise.all([fetchProgram(), this.#loadTables()])).then(([program]) => program);
  }

  /**
   * Carries out the order after the queue's earlier ones.
   * @param {number} id
   * @param {Order} order
   * @param {AbortSignal} stop
   */
  run(id, order, stop) {
    const queue = this.#queues.get(id) ?? { last: Promise.resolve(), bytes: 0 };
    this.#queues.set(id, queue);
    const ending = queue.last.then(() => this.#carryOut(queue, order, stop));
    queue.last = ending;
    return ending;
  }

  /** @param {number} id */
  release(id) {
    const queue = this.#queues.get(id);
    if (!queue) return;
    const last = (queue.last = queue.last.then(() => {
      if (queue.worker && !this.#spare && queue.bytes <= LARGEST_SPARE) {
        (this.#spare = queue.worker).postMessage({ release: true });
      } else {
        queue.worker?.terminate();
      }
      queue.worker = undefined;
      if (queue.last === last) this.#queues.delete(id);
    }));
  }

  /**
   * @param {Queue} queue
   * @param {Order} order
   * @param {AbortSignal} stop
   * @returns {Promise<Ending>}
   */
  async #carryOut(queue, order, stop) {
    const written = new Map();
    while (!stop.aborted) {
      /** @type {Outcome} */
      const outcome = await this.#try(queue, order, stop, written).catch((error) => ({ failure: String(error) }));
      if ("done" in outcome) {
        queue.bytes = outcome.done;
        return { failure: undefined, written };
      }
      queue.worker?.terminate();
      queue.worker = undefined;
      if ("failure" in outcome) return { failure: outcome.failure, written };
      await Promise.race([fetchAsset(outcome.lacks), new Promise((resolve) => stop.addEventListener("abort", resolve))]);
    }
    return { failure: STOPPED, written };
  }

  /**
   * @param {Queue} queue
   * @param {Order} order
   * @param {AbortSignal} stop
   * @param {Map<string, Blob>} written
   * @returns {Promise<Outcome>}
   */
  async #try(queue, order, stop, written) {
    const worker = (queue.worker ??= await this.#takeWorker());
    if (stop.aborted) return { failure: STOPPED };
    // A busy worker reads no messages, but it can see that an address has been revoked.
    const wanted = URL.createObjectURL(new Blob());
    /** @type {Promise<Outcome>} */
    const outcome = new Promise((resolve) => {
      stop.addEventListener("abort", () => {
        URL.revokeObjectURL(wanted);
        setTimeout(resolve, TIME_TO_STOP_MS, { failure: STOPPED });
      });
      worker.onerror = (event) => resolve({ failure: event.message ?? "its worker could not start" });
      worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
        if ("news" in data) order.onNews(data.news);
        else if (!("path" in data)) resolve(data);
        else if (data.path.startsWith(`${TABLES}/`)) this.#keepTable(data.path, data.blob);
        else written.set(data.path, data.blob);
      };
      worker.postMessage({ request: order.request, wanted, assets: arrived, files: new Map([...this.#tables, ...order.files]) });
    });
    return outcome.finally(() => URL.revokeObjectURL(wanted));
  }

  async #takeWorker() {
    const { script, module } = await this.#program;
    const worker = this.#spare ?? new Worker(script, { type: "module" });
    if (!this.#spare) worker.postMessage({ module, tables: TABLES });
    this.#spare = undefined;
    return worker;
  }

  async #loadTables() {
    try {
      this.#tables = await contents((await database()).transaction("tables").objectStore("tables"));
    } catch {
      // They are built again.
    }
  }

  /**
   * @param {string} path
   * @param {Blob} blob
   */
  async #keepTable(path, blob) {
    this.#tables.set(path, blob);
    try {
      const transaction = (await database()).transaction("tables", "readwrite");
      transaction.objectStore("tables").put(blob, path);
      await commit(transaction);
    } catch {
      // It is built again at the next visit.
    }
  }
}
