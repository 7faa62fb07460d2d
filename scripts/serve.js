// Serves dist/ on loopback: `node scripts/serve.js [port]`.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = new URL("../dist/", import.meta.url);

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/**
 * @param {{ port?: number, base?: string }} options Port 0 picks a free one; `base` ends in a slash.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve({ port = 0, base = "/" }) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves any `..`, so the path cannot leave the folder.
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      if (!pathname.startsWith(base)) throw new Error("outside the base path");
      const name = pathname.slice(base.length) || "index.html";
      const body = await readFile(new URL(`./${name}`, DIST));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain", "cache-control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const port = Number(process.argv[2] ?? 8080);
  try {
    console.log(`zscope is at ${(await serve({ port })).url}`);
  } catch (error) {
    console.error(`${error}\nTry another port: make run PORT=${port + 1}`);
    process.exitCode = 1;
  }
}
