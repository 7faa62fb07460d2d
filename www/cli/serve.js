// A web server on loopback.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @typedef {import("node:http").ServerResponse} Response */

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".xml": "text/xml",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".pdf": "application/pdf",
};

/** @param {Response} response @param {string} name @param {string | Buffer} body */
export function sendFile(response, name, body) {
  const type = TYPES[extname(name).toLowerCase()] ?? "text/plain; charset=utf-8";
  response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
}

/** @param {Response} response @param {URL} root @param {string} path Under the root, as an address has it. */
export async function sendFromFolder(response, root, path) {
  const name = path + (path === "" || path.endsWith("/") ? "index.html" : "");
  sendFile(response, name, await readFile(new URL(`./${name}`, root)));
}

/**
 * A request that `answer` fails on is not found.
 * @param {number} port 0 picks a free one.
 * @param {(path: string, response: Response, request: import("node:http").IncomingMessage) => Promise<void>} answer
 */
export async function listen(port, answer) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves any `..`.
      await answer(new URL(request.url ?? "", "http://localhost").pathname, response, request);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}

/** Serves a folder as it is. @param {{ root: URL, port?: number, base?: string }} options `base` ends in a slash. */
export async function serve({ root, port = 0, base = "/" }) {
  const { origin, close } = await listen(port, async (path, response) => {
    if (!path.startsWith(base)) throw new Error("outside the base path");
    await sendFromFolder(response, root, path.slice(base.length));
  });
  return { url: origin + base, close };
}
