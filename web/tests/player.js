// A player at a page. They find each control as a screen reader does, and then touch the canvas where it is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1100, height: 720 }, hasTouch: true };

/** It only keeps a broken test from hanging. */
const PATIENCE_MS = Number(process.env.LEAPSTONE_PATIENCE_MS ?? 180_000);

export function launch(...flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags] });
}

/** Waits for the answer to be anything but false, and returns it. */
export async function until(what, answer) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(40)) {
    const found = await answer();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}

export class Player {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  static async arrive(context, url) {
    const player = new Player(await context.newPage());
    await player.page.goto(url);
    await player.hears(/./);
    await player.settle();
    return player;
  }

  status() {
    return this.page.locator("[role=status]").textContent();
  }

  hears(pattern) {
    return until(
      async () => `${pattern}, with the status "${await this.status()}"`,
      async () => (await this.status()).match(pattern),
    );
  }

  /** All that is on the canvas and not behind a sheet. */
  parts() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("#parts > *")].map((part) => ({
        ...part.getBoundingClientRect().toJSON(),
        text: part.textContent,
        isControl: part.role !== null && part.role !== "img" && part.ariaDisabled === null,
      })),
    );
  }

  async #find(name, isWanted = () => true) {
    const isNamed = ({ text }) => (name instanceof RegExp ? name.test(text) : text === name);
    return (await this.parts()).filter(isNamed).findLast(isWanted);
  }

  async shows(name) {
    return Boolean(await this.#find(name));
  }

  sees(name, isWanted) {
    return until(
      async () => `${name} among: ${(await this.parts()).map(({ text }) => text).join(" | ")}`,
      () => this.#find(name, isWanted),
    );
  }

  /** Waits until the page has drawn what it has been given, and described it. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      // The page's own timer, since on a busy machine its description can be later than ours.
      await new Promise((rested) => setTimeout(rested, 110));
    });
  }

  /** Scrolls to the control if need be, and waits for it to stand still. */
  async tap(name) {
    const control = () => this.sees(name, ({ isControl }) => isControl);
    const place = await until(`${name} to come into sight`, async () => {
      await control();
      await this.settle();
      const before = await control();
      await this.settle();
      const now = await control();
      if (now.height >= 12) return now.x === before.x && now.y === before.y && now;
      const { height } = this.page.viewportSize();
      await this.page.mouse.move(now.x + now.width / 2, 0.75 * height);
      await this.page.mouse.wheel(0, now.y > height / 3 ? 200 : -200);
      await sleep(300);
    });
    await this.touch(place);
  }

  async touch({ x, y, width, height }) {
    await this.page.touchscreen.tap(x + width / 2, y + height / 2);
    await this.settle();
  }

  /** Chooses a command from its menu, or from a phone's only one. */
  async choose(menu, command) {
    await this.tap((await this.shows("Menu")) ? "Menu" : menu);
    await this.tap(new RegExp(`^${command}( (Ctrl|Alt)\\+.*)?$`));
  }

  async board() {
    const cells = (await this.parts()).filter(({ text }) => /^\w+: (empty|\w+ (man|king|stone))/.test(text));
    return cells.map(({ text }) => text.split(",")[0]).join(", ");
  }

  /** Waits for their turn, or for the game to end. */
  async hasTurn() {
    const found = await this.sees(/, can move$|^Rematch|^Review/);
    return found.text.endsWith("can move");
  }

  /** Makes the first legal move that they find. */
  async move() {
    await this.sees(/, can move$/);
    const before = await this.board();
    await until("a move", async () => {
      const landing = await this.#find(/, can be reached$/);
      if (!landing && (await this.board()) !== before) return true;
      const next = landing ?? (await this.#find(/, can move$/));
      if (next) await this.touch(next);
    });
  }

  async playToTheEnd() {
    while (await this.hasTurn()) await this.move();
  }

  async turnTo(game) {
    if (await this.shows("Menu")) await this.tap(/^Game: /);
    await this.tap(game);
  }

  async reload() {
    await this.page.reload();
    await this.hears(/./);
    await this.settle();
  }

  isKeptOffline() {
    return until("the site to be kept", () => this.page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  }

  drop(name, text) {
    return this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
  }

  async doFirstLesson() {
    await this.tap(/^New to this game/);
    for (let next; next?.text !== "Next lesson"; ) {
      next = await this.sees(/^(Next move|Now you try|Next step|Next lesson)$|, can move$/);
      if (next.text.endsWith("can move")) await this.move();
      else await this.tap(next.text);
    }
  }

  async open(name, buffer, command = "Open…") {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.choose("File", command)]);
    await picker.setFiles({ name, buffer: Buffer.from(buffer), mimeType: "application/octet-stream" });
  }

  async downloads(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
