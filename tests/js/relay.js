// Sends a stream of requests through the built engine, for tests/native/differential/wasm.rs.
// It reads a job as JSON from stdin, and writes the replies as JSON to stdout. Bytes are Latin-1 text.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import init, { Engine } from "../../dist/engine/zscope.js";

/**
 * @typedef {object} Job
 * @property {number} seed
 * @property {number} now
 * @property {number} tick Milliseconds that pass after each request.
 * @property {string} unblock What a second client sends after each request.
 * @property {string[]} requests In RESP.
 */

const job = /** @type {Job} */ (await json(process.stdin));
await init({ module_or_path: readFileSync(new URL("../../dist/engine/zscope_bg.wasm", import.meta.url)) });

const engine = new Engine({ seed: job.seed, now: job.now });
const client = engine.connect();
const helper = engine.connect();
/** @type {string[]} */
const replies = [];
for (const request of job.requests) {
  client.write(Buffer.from(request, "latin1"));
  helper.write(Buffer.from(job.unblock));
  replies.push(Buffer.from(client.read()).toString("latin1"));
  engine.advance(job.tick);
}
process.stdout.write(JSON.stringify(replies));
