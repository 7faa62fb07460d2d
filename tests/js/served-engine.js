// An engine on a loopback port, for client libraries that want a real socket.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import init, { Engine } from "../../dist/engine/zscope.js";

await init({ module_or_path: readFileSync(new URL("../../dist/engine/zscope_bg.wasm", import.meta.url)) });

const TICK_MILLIS = 10;

/**
 * Its clock follows the real one, which the libraries go by.
 * @returns {Promise<{ db: Engine, host: string, port: number, close: () => void }>}
 */
export async function serveEngine() {
  let now = Date.now();
  const db = new Engine({ seed: 1, now });
  const clients = new Map();
  // The clock, or one client's command, can wake another.
  const tick = () => {
    const passed = Math.max(0, Date.now() - now);
    now += passed;
    db.advance(passed);
    for (const [socket, client] of clients) {
      const replies = client.read();
      if (replies.length > 0) socket.write(replies);
    }
  };
  const server = createServer({ noDelay: true }, (socket) => {
    const client = db.connect();
    clients.set(socket, client);
    socket.on("data", (bytes) => {
      client.write(bytes);
      tick();
    });
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      clients.delete(socket);
      client.close();
    });
  });
  const host = "127.0.0.1";
  await once(server.listen(0, host), "listening");
  const timer = setInterval(tick, TICK_MILLIS);
  const close = () => {
    clearInterval(timer);
    for (const socket of clients.keys()) socket.destroy();
    server.close();
  };
  return { db, host, port: server.address().port, close };
}
