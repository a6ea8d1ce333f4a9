// Nothing is lost: not to a second tab, an update, a full storage or a move to another device.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { DESKTOP, PHONE, Player, until } from "./player.js";
import { SITE } from "./server.js";
import { prepare, visit } from "./visit.js";

/** The moves of each game that a backup holds. */
async function gamesOf(player) {
  const { bytes } = await player.downloads(() => player.choose("File", "Back up…"));
  return { bytes, count: bytes.toString().match(/1\. \d+-\d+ \d+[-x]\d+/g)?.length ?? 0 };
}

async function boardAfter(player, moves) {
  for (let move = 0; move < moves; move++) await player.move();
  await player.sees(/, can move$/);
  return player.board();
}

test("two tabs each keep their game, and see each other's", async (t) => {
  const { player: one, context, site } = await visit(t, DESKTOP);
  await boardAfter(one, 1);
  const other = await Player.arrive(context, site.url);
  await boardAfter(other, 2);
  await one.page.bringToFront();
  const board = await boardAfter(one, 2);
  await other.page.close();
  await one.page.close();
  const later = await Player.arrive(context, site.url);
  assert.equal(await later.board(), board);
  assert.equal((await gamesOf(later)).count, 2);
});

test("an update waits for the old version's tabs, and carries on their game", async (t) => {
  const { player, context, site } = await visit(t, PHONE);
  await player.isKeptOffline();
  site.root = await mkdtemp(join(tmpdir(), "leapstone-"));
  t.after(() => rm(site.root, { recursive: true }));
  await cp(SITE, site.root, { recursive: true });
  const old = (await readdir(SITE)).find((name) => /^v\d+$/.test(name));
  await rename(join(site.root, old), join(site.root, "v2"));
  for (const file of ["index.html", "v2/index.html", "manifest.json", "service-worker.js"].map((name) => join(site.root, name))) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(old, "v2"));
  }
  const versionOf = ({ page }) => page.evaluate(() => document.querySelector("script[src]").src.split("/").at(-2));
  await player.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until("the update", () => player.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)));
  await player.reload();
  const board = await boardAfter(player, 2);
  assert.equal(await versionOf(player), old);
  await player.page.close();
  const [, update] = context.serviceWorkers();
  await until("the update to take over", () => update.evaluate(() => self.serviceWorker.state === "activated"));
  await site.close();
  const later = await Player.arrive(context, site.url);
  assert.deepEqual([await versionOf(later), await later.board()], ["v2", board]);
});

test("while storage is full the player is told and plays on, and then all is saved", async (t) => {
  const { player } = await visit(t, PHONE);
  await player.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.makeRoom = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const board = await boardAfter(player, 2);
  await player.hears(/storage is full/);
  assert.equal((await gamesOf(player)).count, 1);
  await player.page.evaluate(() => globalThis.makeRoom());
  await player.hears(/Everything is saved now/);
  await player.reload();
  assert.equal(await player.board(), board);
});

test("with storage refused the player is told, plays, and downloads the game", async (t) => {
  const { context, site } = await prepare(t, PHONE);
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const player = await Player.arrive(context, site.url);
  await player.hears(/refuses to store/);
  await boardAfter(player, 1);
  const { name, bytes } = await player.downloads(() => player.choose("File", "Save"));
  assert.equal(name, "game.pdn");
  assert.match(bytes.toString(), /1\. \S+ \S+ 2\. /);
});

test("a backup moves a game to another device, and changes nothing the second time", async (t) => {
  const { player: one } = await visit(t, PHONE);
  const board = await boardAfter(one, 2);
  const { bytes } = await gamesOf(one);
  const { player: other } = await visit(t, DESKTOP);
  await other.open("mine.leapstone", bytes, "Restore…");
  await other.hears(/Restored/);
  await other.drop("mine (1).leapstone", bytes.toString());
  await other.hears(/nothing new/);
  await other.reload();
  assert.equal(await other.board(), board);
});

test("what the first version of the site stored opens", async (t) => {
  const { context, site } = await prepare(t, DESKTOP);
  const stored = JSON.parse(await readFile(new URL("stored-1.json", import.meta.url), "utf8"));
  const page = await context.newPage();
  await page.goto(`${site.url}manifest.json`);
  await page.evaluate(async (files) => {
    const opening = indexedDB.open("leapstone", 1);
    opening.onupgradeneeded = () => {
      const [store] = ["files", "revision", "tables"].map((name) => opening.result.createObjectStore(name));
      for (const [path, { text, modified }] of Object.entries(files)) {
        store.put({ bytes: text === undefined ? undefined : new TextEncoder().encode(text), modified }, path);
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, stored.files);
  const player = await Player.arrive(context, site.url);
  assert.equal(await player.board(), stored.board);
});
