// Gives a real worker the turns that the desktop's engine has played: see examples/turns.rs.

import { execFileSync } from "node:child_process";

export function desktopTurns(program, ...flags) {
  return execFileSync(program, flags, { encoding: "utf8" }).trim().split("\n").map((line) => JSON.parse(line));
}

/** The worker's answer to each, and the seconds that it took. */
export function browserTurns(page, turns) {
  return page.evaluate(async (requests) => {
    const { workers } = await import(document.querySelector("script[type=module]").src);
    const [queue, played] = [-1, []];
    for (const request of requests) {
      const [start, turn] = [performance.now(), {}];
      const order = { request: new Uint8Array(request), files: new Map(), onNews: (news) => (turn.answer = [...news]) };
      const { failure } = await workers.run(queue, order, new AbortController().signal);
      played.push({ ...turn, failure, seconds: (performance.now() - start) / 1000 });
    }
    workers.release(queue);
    return played;
  }, turns.map(({ request }) => request));
}
