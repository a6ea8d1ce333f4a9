// A plain file server: no compression, no special headers, and the site in a sub-folder.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const BUILD = resolve(process.env.CARGO_TARGET_DIR ?? new URL("../../target", import.meta.url).pathname);
export const SITE = join(BUILD, "web");

const FOLDER = "/school/games/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".svg": "image/svg+xml" };

/** Its `root` can be changed, and each answer waits for `hold(path)`. */
export async function serve() {
  const site = { root: SITE, hold: async () => {}, sent: [] };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, site.url).pathname.replace(/\/$/, "/index.html");
    try {
      await site.hold(path);
      const bytes = await readFile(join(site.root, path.startsWith(FOLDER) ? path.slice(FOLDER.length) : "nothing"));
      site.sent.push({ path, bytes });
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close });
}
