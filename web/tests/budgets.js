// Measures the site against its budgets, on Linux. docs/dev/benchmarks.md has the figures.
//
// Usage: node web/tests/budgets.js PATH-TO-TURNS

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { PHONE, Player, launch, until } from "./player.js";
import { serve } from "./server.js";
import { browserTurns, desktopTurns } from "./turns.js";

const LOADS = 5;
const SPEED_RUNS = 3;
const IDLE_MS = 10_000;

const site = await serve();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];

/** A first visit. The board can be played once the status says something. */
async function firstBoard() {
  const browser = await launch();
  const page = await browser.newPage(PHONE);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 10e6 / 8, uploadThroughput: -1 });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(() => {
    globalThis.firstBoard = new Promise((resolve) => {
      const isUp = () => document.querySelector("[role=status]")?.textContent && resolve(performance.now());
      new MutationObserver(isUp).observe(document, { subtree: true, childList: true });
    });
  });
  site.sent.length = 0;
  await page.goto(site.url, { waitUntil: "commit" });
  const seconds = (await page.evaluate(() => globalThis.firstBoard)) / 1000;
  const first = site.sent.filter(({ path }) => !path.includes("/assets/"));
  await browser.close();
  const size = (pack) => sum(first.map(({ path, bytes }) => (path.endsWith(".gzip") ? bytes : pack(bytes)).length)) / 1e6;
  return { seconds, gzipped: size(gzipSync), sent: size((bytes) => bytes) };
}

/** The tab's process with its workers, in MB. Pages that it shares with the browser's other processes count in part. */
async function memory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const own = ({ id }) => Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)[1]) / 1024;
  return Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(own)));
}

const loads = [];
for (let load = 0; load < LOADS; load++) loads.push(await firstBoard());
console.log(`before the first board: ${loads[0].gzipped.toFixed(2)} MB gzipped, ${loads[0].sent.toFixed(2)} MB from a plain server`);
console.log(`first board: median ${median(loads.map(({ seconds }) => seconds)).toFixed(2)} s of`, loads.map(({ seconds }) => seconds.toFixed(2)));

const browser = await launch();
const context = await browser.newContext(PHONE);
await context.addInitScript(() => {
  const { clear } = WebGL2RenderingContext.prototype;
  globalThis.frameCount = 0;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    globalThis.frameCount++;
    clear.call(this, mask);
  };
});
const player = await Player.arrive(context, site.url);
const frames = () => player.page.evaluate(() => globalThis.frameCount);
await until("the site to be kept", () => player.page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
await player.move();
await sleep(IDLE_MS);
const before = await frames();
await sleep(IDLE_MS);
console.log(`frames in ${IDLE_MS / 1000} s of idling: ${(await frames()) - before}, after ${before} in all`);
console.log(`memory in a game: ${await memory(browser)} MB`);

let peak = 0;
const watching = setInterval(async () => (peak = Math.max(peak, await memory(browser))), 250);
await player.playToTheEnd();
await player.tap(/^Review/);
await sleep(IDLE_MS);
await player.tap("Play");
for (const game of ["Checkers", "Kōnane"]) {
  await player.tap("Menu");
  await player.tap(game);
  await player.choose("Game", "New game");
  await player.choose("View", "Analysis");
  await sleep(IDLE_MS);
  await player.choose("View", "Analysis");
}
clearInterval(watching);
console.log(`peak memory, with a review and then analysis in both games: ${peak} MB`);

const runs = [];
for (let run = 0; run < SPEED_RUNS; run++) {
  const desktop = desktopTurns(process.argv[2], "--highest");
  const inBrowser = await browserTurns(player.page, desktop);
  if (desktop.some(({ answer }, index) => String(answer) !== String(inBrowser[index].answer))) throw new Error("the moves differ");
  // The first turn of a game also loads its network and tables.
  runs.push(desktop.map((turn, index) => ({ ...turn, inBrowser: inBrowser[index].seconds })).filter(({ game }, index) => game === desktop[index - 1]?.game));
}
for (const [game] of new Map(runs[0].map((turn) => [turn.game, turn]))) {
  const total = (run, key) => sum(run.filter((turn) => turn.game === game).map((turn) => turn[key]));
  const [desktop, inBrowser] = ["seconds", "inBrowser"].map((key) => median(runs.map((run) => total(run, "nodes") / total(run, key) / 1e6)));
  console.log(`${game}: ${inBrowser.toFixed(2)} million nodes a second, ${Math.round((100 * inBrowser) / desktop)}% of the desktop's ${desktop.toFixed(2)}`);
}
await browser.close();
await site.close();
