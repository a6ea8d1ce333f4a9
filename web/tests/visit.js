// One browser for all of a file's tests, and for each test a server and a first visit of its own.

import assert from "node:assert/strict";
import { after } from "node:test";

import { Player, launch } from "./player.js";
import { serve } from "./server.js";

const browser = await launch();
after(() => browser.close());

/** The test fails if the page throws, or asks anything of another host. */
export async function prepare(t, device) {
  // With no animation, a game takes far fewer frames.
  const [site, context] = await Promise.all([serve(), browser.newContext({ reducedMotion: "reduce", ...device })]);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(site.url).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    await site.close();
    assert.deepEqual(faults, []);
  });
  return { site, context, faults };
}

export async function visit(t, device) {
  const prepared = await prepare(t, device);
  return { ...prepared, player: await Player.arrive(prepared.context, prepared.site.url) };
}
