// The engine wasm under Node: its throughput against Redis on loopback, and how its time and memory grow.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { createRedisMock } from "js-redis-server";
import { DIST } from "../browser.js";

const BATCH = 1000;
const RUNS = 5;

/** Each import has a memory of its own. @param {string} tag @returns {Promise<{ Engine: typeof import("../../dist/engine/zscope.js").Engine, memory: WebAssembly.Memory }>} */
async function loadEngine(tag) {
  const module = await import(new URL(`engine/zscope.js?${tag}`, DIST).href);
  const { memory } = await module.default({
    module_or_path: readFileSync(new URL("engine/zscope_bg.wasm", DIST)),
  });
  return { Engine: module.Engine, memory };
}

const resp = (/** @type {string} */ line) =>
  `*${line.split(" ").length}\r\n${line
    .split(" ")
    .map((word) => `$${word.length}\r\n${word}\r\n`)
    .join("")}`;
/** Spread over 0 to `size`, in no order. @param {number} n @param {number} size */
const mixed = (n, size) => (Math.imul(n + 1, 2654435761) >>> 0) % size;
const place = (/** @type {number} */ n) =>
  `${(116 + mixed(n, 99_991) / 1e5).toFixed(5)} ${(39.5 + mixed(n * 7 + 3, 99_989) / 1e5).toFixed(5)}`;

/** Pipelines that each end in a PING, by which the end of their replies is known. @param {number} count @param {(n: number) => string} command */
function batches(count, command) {
  const batch = (/** @type {number} */ first) =>
    Array.from({ length: Math.min(BATCH, count - first) }, (_, n) => resp(command(first + n))).join("");
  return Array.from({ length: Math.ceil(count / BATCH) }, (_, nth) =>
    Buffer.from(batch(nth * BATCH) + resp("PING over")),
  );
}

/** @param {number} size @param {number} places */
const workloads = (size, places) => ({
  ZADD: { count: size, command: (/** @type {number} */ n) => `ZADD z ${mixed(n, 1e6)} user:${n}` },
  ZINCRBY: {
    count: size,
    command: (/** @type {number} */ n) => `ZINCRBY z ${mixed(n, 1000)} user:${mixed(n, size)}`,
  },
  ZREVRANK: { count: size, command: (/** @type {number} */ n) => `ZREVRANK z user:${mixed(n, size)}` },
  ZRANGE: {
    count: size,
    command: (/** @type {number} */ n) => `ZRANGE z ${mixed(n, size - 10)} ${mixed(n, size - 10) + 9}`,
  },
  SADD: { count: size, command: (/** @type {number} */ n) => `SADD s user:${n}` },
  ...(places > 0 && {
    GEOADD: { count: places, command: (/** @type {number} */ n) => `GEOADD g ${place(n)} shop:${n}` },
    GEOSEARCH: {
      count: places / 5,
      command: (/** @type {number} */ n) =>
        `GEOSEARCH g FROMLONLAT ${place(n + places)} BYRADIUS 1 km ASC COUNT 10`,
    },
  }),
});

/** @typedef {(bytes: Buffer) => unknown} Send */

/** @param {import("node:net").Socket} socket @returns {Send} */
function over(socket) {
  let [tail, done] = ["", () => {}];
  socket
    .setNoDelay()
    .on(
      "data",
      (/** @type {Buffer} */ chunk) =>
        (tail = (tail + chunk.subarray(-6)).slice(-6)) === "over\r\n" && done(),
    );
  return (bytes) => new Promise((resolve) => ((done = () => resolve((tail = ""))), socket.write(bytes)));
}

/** @param {InstanceType<Awaited<ReturnType<typeof loadEngine>>["Engine"]>} engine @returns {Send} */
function into(engine) {
  const client = engine.connect();
  return (bytes) => (client.write(bytes), client.read());
}

/** @param {Send} send @param {Buffer[]} pipelines */
async function millis(send, pipelines) {
  const start = performance.now();
  for (const bytes of pipelines) await send(bytes);
  return performance.now() - start;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {number[]} values */
const geometricMean = (values) => values.reduce((product, value) => product * value) ** (1 / values.length);

/** @typedef {{ command: string, count: number, pipelines: Buffer[] }} Row */

/** Each row's milliseconds on each side, from empty. The sides take turns at each command, so that both meet the same noise. @param {Send[]} sides @param {Row[]} rows */
async function run(sides, rows) {
  const flush = batches(1, () => "FLUSHALL");
  for (const send of sides) await millis(send, flush);
  const times = [];
  for (const { pipelines } of rows) {
    const row = [];
    for (const send of sides) row.push(await millis(send, pipelines));
    times.push(row);
  }
  return times;
}

/** Every figure is the median of the runs. @param {string} name @param {Send[]} sides @param {ReturnType<typeof workloads>} loads */
async function compare(name, sides, loads) {
  const rows = Object.entries(loads).map(([command, { count, command: make }]) => ({
    command,
    count,
    pipelines: batches(count, make),
  }));
  // Not counted: Node optimises the wasm while it runs.
  await run(sides, rows);
  /** @type {number[][][]} */
  const runs = [];
  while (runs.length < RUNS) runs.push(await run(sides, rows));

  const ratios = runs.map((times) => times.map(([ours, theirs]) => theirs / ours));
  rows.forEach(({ command, count }, row) => {
    const rates = sides.map((_, side) => (count / median(runs.map((times) => times[row][side]))).toFixed(1));
    const ratio = median(ratios.map((all) => all[row]));
    console.log(`  ${command}: ${rates.join(" against ")} thousand a second, ${ratio.toFixed(2)}x`);
  });
  const means = ratios.map(geometricMean);
  const each = means.map((mean) => mean.toFixed(2)).join(", ");
  console.log(`against ${name}: ${median(means).toFixed(2)}x, geometric mean; the median of ${each}`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

const { Engine } = await loadEngine("speed");
const port = await freePort();
const redis = spawn("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""]);
await new Promise((resolve) =>
  redis.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve(undefined)),
);
const socket = connect(port, "127.0.0.1");
await compare("Redis 8.8.0", [into(new Engine({ seed: 1 })), over(socket)], workloads(200_000, 50_000));
socket.destroy();
redis.kill();

const mock = await createRedisMock();
const mockSocket = connect(mock.addresses()[0]);
await compare(
  "js-redis-server, on 2,000 members and with no GEO",
  [into(new Engine({ seed: 1 })), over(mockSocket)],
  workloads(2000, 0),
);
mockSocket.destroy();
await mock.close();

for (const size of [1000, 10_000, 100_000, 1_000_000, 2_000_000]) {
  const { Engine, memory } = await loadEngine(String(size));
  const [send, before, { ZADD, ZREVRANK }] = [
    into(new Engine({ seed: 1 })),
    memory.buffer.byteLength,
    workloads(size, 0),
  ];
  await millis(send, batches(size, ZADD.command));
  const [bytes, ranks] = [(memory.buffer.byteLength - before) / size, batches(100_000, ZREVRANK.command)];
  await millis(send, ranks);
  console.log(
    `${size} members: ${bytes.toFixed(1)} B each at the peak, ZREVRANK in ${((await millis(send, ranks)) / 100).toFixed(2)} µs`,
  );
}
