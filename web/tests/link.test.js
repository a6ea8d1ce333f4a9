// A whole game by link, between the real desktop window and a phone's browser. It needs `cargo build`, Xvfb, xdotool
// and xclip.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, until } from "./player.js";
import { visit } from "./visit.js";

const PROGRAMS = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target", "debug");

/** A player at the window, who uses its keys, and reads how the game stands from My games. */
class Desktop {
  static async open(t) {
    const [desktop, home] = [new Desktop(), mkdtempSync(join(tmpdir(), "leapstone-"))];
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1100x800x24"]);
    const [number] = await once(screen.stdout, "data");
    desktop.home = home;
    desktop.env = { PATH: process.env.PATH, DISPLAY: `:${String(number).trim()}`, LEAPSTONE_HOME: home, XDG_RUNTIME_DIR: home };
    const window = spawn(join(PROGRAMS, "leapstone"), { env: desktop.env, stdio: "ignore" });
    t.after(async () => {
      if (window.kill()) await once(window, "exit");
      screen.kill();
      rmSync(home, { recursive: true });
    });
    desktop.run("xdotool", ["search", "--sync", "--onlyvisible", "--name", "^Leapstone", "windowfocus", "--sync"]);
    return desktop;
  }

  run(program, args, input) {
    return execFileSync(program, args, { env: this.env, input, encoding: "utf8" }).trim();
  }

  cli(args, input) {
    return this.run(join(PROGRAMS, "leapstone-cli"), args, input);
  }

  /** The plies, the result and the position of a game or a link. */
  read(game) {
    const [, plies, result, position] = this.cli(["games", "-"], game).split("\t");
    return { plies: Number(plies), result, position };
  }

  isAt(plies) {
    const folder = join(this.home, "games");
    const isStored = readdirSync(this.home).includes("games") && readdirSync(folder).some((name) => name.endsWith(".ron"));
    return isStored && this.read(this.cli(["my-games", "--game", "konane"])).plies === plies;
  }

  /** A key that comes while the window is busy with something else may do nothing, so it is pressed again. */
  keepsTrying(what, action, isDone) {
    return until(what, async () => {
      action();
      for (let look = 0; look < 10; look++) if (await sleep(150).then(isDone)) return true;
    });
  }

  async paste(link) {
    execFileSync("xclip", ["-selection", "clipboard"], { env: this.env, input: link, stdio: ["pipe", "ignore", "ignore"] });
    await this.keepsTrying("the link to open", () => this.run("xdotool", ["key", "ctrl+v"]), () => this.isAt(this.read(link).plies));
  }

  async answer(link) {
    const { plies, position } = this.read(link);
    const [move] = this.cli(["moves", "--game", "konane", "--fen", position]).split("\n");
    await sleep(900);
    await this.keepsTrying(move, () => this.run("xdotool", ["type", `${move}\r`]), () => this.isAt(plies + 1));
    const copied = () => this.run("xclip", ["-selection", "clipboard", "-out"]);
    await this.keepsTrying("the reply", () => this.run("xdotool", ["key", "ctrl+k", "sleep", "0.4", "key", "Return"]), () => copied() !== link);
    return copied();
  }
}

test("a whole game is played by link between the desktop and a phone", async (t) => {
  const [{ player }, desktop] = await Promise.all([visit(t, PHONE), Desktop.open(t)]);
  const site = player.page.url();
  await player.turnTo("Kōnane");
  await player.tap(/^Board and colour/);
  await player.tap("Small board");
  await player.tap("Start a game");
  await player.tap(/^Opponent/);
  await player.tap("A friend, by link");
  let link;
  for (let isOver = false; !isOver; ) {
    await player.move();
    await player.tap("Share…");
    link = (await player.sees(/#leapstone1-/)).text;
    assert.ok(link.startsWith(site) && link.length <= 300, link);
    await desktop.paste(link);
    if (desktop.read(link).result !== "*") break;
    link = await desktop.answer(link);
    isOver = desktop.read(link).result !== "*";
    await player.page.goto(`${site}#${link}`);
    await player.hears(isOver ? /wins/ : /Your move/);
  }
  await player.hears(/win/);
  assert.deepEqual(desktop.read(desktop.cli(["my-games", "--game", "konane"])), desktop.read(link));
  assert.ok(desktop.read(link).plies > 10);

  await player.reload();
  assert.equal(player.page.url(), site);
  await player.choose("File", "My games…");
  await player.sees(/by link.*(won|lost)/is);
});
