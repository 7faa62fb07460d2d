import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".xml": "text/xml",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

/**
 * Serves a folder on loopback.
 * @param {{ root: URL, port?: number, base?: string }} options Port 0 picks a free one; `base` ends in a slash.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve({ root, port = 0, base = "/" }) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves any `..`, so the path cannot leave the folder.
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      if (!pathname.startsWith(base)) throw new Error("outside the base path");
      const name = pathname.slice(base.length) + (pathname.endsWith("/") ? "index.html" : "");
      const body = await readFile(new URL(`./${name}`, root));
      response
        .writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain", "cache-control": "no-cache" })
        .end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
