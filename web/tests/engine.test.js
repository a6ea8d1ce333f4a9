// The workers, and what the page says when it cannot go on.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { DESKTOP, PHONE, Player, launch, until } from "./player.js";
import { BUILD } from "./server.js";
import { browserTurns, desktopTurns } from "./turns.js";
import { prepare, visit } from "./visit.js";

test("each rung plays the desktop's move from the same seed", async (t) => {
  const { player } = await visit(t, PHONE);
  const desktop = desktopTurns(join(BUILD, "debug/examples/turns"));
  const inBrowser = await browserTurns(player.page, desktop);
  assert.ok(new Set(desktop.map(({ game, rung }) => game + rung)).size >= 52);
  const named = (turns) => turns.map(({ answer }, index) => `${desktop[index].game}, rung ${desktop[index].rung}: ${answer}`);
  assert.deepEqual(named(inBrowser), named(desktop));
});

test("a search that is no longer wanted stops by itself, and its worker takes the next", async (t) => {
  const { player } = await visit(t, DESKTOP);
  await player.page.evaluate(() => {
    const { send } = globalThis.host;
    globalThis.underWay = 0;
    globalThis.host.send = (...order) => (globalThis.underWay++, send(...order).finally(() => globalThis.underWay--));
    // With no timer to end a worker that does not stop, only a real stop can pass.
    const later = setTimeout;
    globalThis.setTimeout = (action, wait, outcome) => (outcome?.failure ? 0 : later(action, wait, outcome));
  });
  const underWay = (count) => until(`${count} orders`, () => player.page.evaluate((count) => globalThis.underWay === count, count));
  await player.turnTo("Kōnane");
  await player.tap("Study");
  await player.tap("Analyse");
  await player.tap("Until stopped");
  await underWay(1);
  await player.tap("Notes");
  await underWay(0);
  await player.tap("Analyse");
  await player.sees(/depth/i);
});

test("the board and Play need no course, puzzle or book, and Learn waits for them", async (t) => {
  const { context, site } = await prepare(t, PHONE);
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  site.hold = (path) => /\.(ron|tsv)\.gzip$/.test(path) && arrival;
  const player = await Player.arrive(context, site.url);
  await player.move();
  await player.move();
  await player.tap("Learn");
  await player.hears(/as soon as it has loaded/);
  arrive();
  await player.sees(/Puzzles/);
});

test("without WebGL the page says so", async (t) => {
  const [{ site }, browser] = [await prepare(t, PHONE), await launch("--disable-webgl", "--disable-webgl2", "--disable-3d-apis")];
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByRole("alert").getByText("needs WebGL").waitFor();
});

test("after a panic the page says so, and Reload brings the game back", async (t) => {
  const { context, site, faults } = await prepare(t, { ...PHONE, serviceWorkers: "block" });
  // The program trusts its own assets.
  await context.route("**/checkers.book.gzip", (route) => route.fulfill({ body: gzipSync("no book") }));
  const player = await Player.arrive(context, site.url);
  await player.sees(/, can move$/);
  const board = await player.board();
  await player.tap("Study");
  await player.tap("Explore");
  await player.page.getByRole("alert").getByText(/panicked at/).waitFor();
  assert.match(await player.page.getByRole("alert").innerText(), /Leapstone had to stop/);
  await Promise.all([player.page.waitForEvent("load"), player.page.getByRole("button", { name: "Reload" }).tap()]);
  await player.hears(/./);
  assert.equal(await player.board(), board);
  faults.length = 0;
});
