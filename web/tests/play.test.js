// What a player does, at a phone's size and at a desktop's.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { DESKTOP, PHONE, Player, until } from "./player.js";
import { visit } from "./visit.js";

const TWO_GAMES = `[Black "Kaʻiulani"]\n[White "Пётр"]\n1. 11-15 23-19 2. 8-11 22-17 *\n\n[Black "Ana"]\n1. 9-14 22-18 *\n`;

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  describe(name, () => {
    test("a game of each kind is played to its end by touch, and a reload loses no move", async (t) => {
      const { player } = await visit(t, device);
      for (const game of ["Checkers", "Kōnane"]) {
        await player.turnTo(game);
        for (let move = 0; move < 3; move++) await player.move();
        await player.sees(/, can move$/);
        const board = await player.board();
        await player.reload();
        assert.equal(await player.board(), board);
        await player.playToTheEnd();
        assert.match(await player.status(), /win|won|draw/i);
      }
      await player.reload();
      await player.choose("File", "My games…");
      await player.sees(/Easy-going.*(won|lost)|(won|lost).*Easy-going/is);
    });

    test("a lesson is done", async (t) => {
      const { player } = await visit(t, device);
      await player.doFirstLesson();
      await player.sees("The forced jump");
      await player.reload();
      await player.tap("Learn");
      await player.sees(/1 of \d+/);
    });

    test("a file is opened, changed and downloaded", async (t) => {
      const { player } = await visit(t, device);
      await player.open("club.pdn", TWO_GAMES);
      await player.tap(/Kaʻiulani/);
      await player.hears(/Step through the game/);
      await player.move();
      const saved = await player.downloads(() => player.choose("File", "Save"));
      assert.equal(saved.name, "club.pdn");
      assert.match(saved.bytes.toString(), /Пётр[^]*11-15 \(\s*1\. \d+-\d+\s*\)[^]*\n\n\[Black "Ana"\]\n1\. 9-14 22-18 \*\n$/);
    });

    test("it starts with the server gone, and the computer replies", async (t) => {
      const { player, site, context } = await visit(t, device);
      await player.isKeptOffline();
      await player.page.close();
      await site.close();
      const later = await Player.arrive(context, site.url);
      await later.turnTo("Kōnane");
      await later.move();
      await later.move();
      await later.tap("Learn");
      await later.sees(/Puzzles/);
    });
  });
}

test("a whole game is played by keyboard, by what is said of it", async (t) => {
  const { player } = await visit(t, DESKTOP);
  const { keyboard } = player.page;
  const cells = async (state) => (await player.parts()).filter(({ text }) => text.endsWith(state));
  const focus = () => player.page.locator("#focus").textContent();
  await player.sees(/, can move$/);
  await until("Tab to reach the board", async () => {
    await keyboard.press("Tab");
    await player.settle();
    return /^\w+: (empty|pale|dark|light)/.test(await focus());
  });
  const choose = async (cell) => {
    const said = await focus();
    const from = (await player.parts()).find(({ text }) => said.startsWith(text));
    const steps = (distance, back, on) => Array(Math.round(Math.abs(distance) / cell.width)).fill(distance < 0 ? back : on);
    for (const key of [...steps(cell.x - from.x, "ArrowLeft", "ArrowRight"), ...steps(cell.y - from.y, "ArrowUp", "ArrowDown")]) {
      await keyboard.press(key);
    }
    await player.settle();
    await keyboard.press("Enter");
    await player.settle();
  };
  while (await player.hasTurn()) {
    await choose((await cells(", can move"))[0]);
    for (let landing; ([landing] = await cells(", can be reached"))[0]; ) await choose(landing);
  }
  assert.match(await player.status(), /played \d+ to \d+.*(win|won|draw)/i);
});

test("a screen reader presses a control, and Back closes a sheet without leaving", async (t) => {
  const { player, site } = await visit(t, PHONE);
  await player.page.getByRole("button", { name: "Menu" }).dispatchEvent("click");
  await player.tap("How to play");
  await player.sees(/^How to play /);
  await player.page.goBack();
  await player.sees(/, can move$/);
  assert.equal(player.page.url(), site.url);
  await until("the sheet's entry to go", () => player.page.evaluate(() => history.state === null));
});

test("a dropped file opens, and a page of it is downloaded", async (t) => {
  const { player } = await visit(t, DESKTOP);
  await player.drop("one.pdn", "1. 11-15 23-19 {<b>Old</b> Fourteenth} *");
  await player.sees("1. 23-19");
  await player.choose("File", "Export…");
  const page = await player.downloads(() => player.tap("Save…"));
  assert.equal(page.name, "game.html");
  assert.match(page.bytes.toString(), /&lt;b&gt;Old/);
  await player.choose("File", "Diagram…");
  const diagram = await player.downloads(() => player.tap("Save…"));
  assert.deepEqual([diagram.name, diagram.bytes.toString("latin1", 1, 4)], ["diagram.png", "PNG"]);
});
