// The JavaScript API, on the built engine wasm under Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Engine } from "../../dist/engine/zscope.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const NOW = 1782000000000;

await init({ module_or_path: read("../../dist/engine/zscope_bg.wasm") });

test("call returns strings, numbers, arrays and null", () => {
  const db = new Engine({ seed: 1, now: NOW });
  assert.equal(db.call("ZADD", "board", 10, "mei", 2.5, "张三", -Infinity, 7n), 3);
  assert.deepEqual(db.call("ZRANGE", "board", 0, -1, "WITHSCORES"), [
    "7",
    "-inf",
    "张三",
    "2.5",
    "mei",
    "10",
  ]);
  assert.equal(db.call("ZSCORE", "board", "nobody"), null);
  assert.equal(db.call("LPOP", "none", 1), null);
  assert.equal(db.call("PING"), "PONG");
  db.call("PEXPIREAT", "board", 2n ** 60n + 1n);
  assert.equal(db.call("PEXPIRETIME", "board"), 2n ** 60n + 1n);
  db.free();
});

test("a stream takes its ids from the clock, and can be inspected and traced", () => {
  const db = new Engine({ seed: 1, now: NOW });
  db.call("XGROUP", "CREATE", "jobs", "crew", "$", "MKSTREAM");
  const { reply, events } = db.trace("XADD", "jobs", "*", "send", "mail");
  assert.equal(reply, `${NOW}-0`);
  assert.ok(JSON.stringify(events).includes(reply));
  assert.deepEqual(db.call("XREADGROUP", "GROUP", "crew", "ann", "STREAMS", "jobs", ">"), [
    ["jobs", [[reply, ["send", "mail"]]]],
  ]);
  const { type, encoding, length } = db.inspect("jobs");
  assert.deepEqual([type, encoding, length], ["stream", "stream", 1]);
  db.free();
});

test("errors are thrown, and the engine goes on", () => {
  const db = new Engine();
  assert.throws(() => db.call("ZADD", "k", "x", "m"), { message: "ERR value is not a valid float" });
  assert.throws(() => db.call("SADD", "k", undefined), TypeError);
  assert.throws(() => db.call(), /unknown command/);
  assert.throws(() => db.run(7), TypeError);
  assert.throws(() => db.run(" ".repeat(5 << 20)), /longer than 4 MB/);
  assert.throws(() => db.advance(-1), RangeError);
  assert.throws(() => new Engine({ seed: "one" }), /seed must be a whole number/);
  assert.equal(db.call("EXISTS", "k"), 0);
  assert.ok(Math.abs(db.call("TIME")[0] - Date.now() / 1000) < 3600);
});

test("run reads pasted text", () => {
  const db = new Engine();
  const [added, bad, listed] = db.run('# names\nSADD s 张 # one\nSADD s "open\nSMEMBERS s');
  assert.deepEqual([added.line, added.argv, added.output], [2, ["SADD", "s", "张"], "(integer) 1"]);
  assert.match(added.notes[0], /read as a comment/);
  assert.deepEqual([bad.argv, bad.output], [[], "Invalid argument(s)"]);
  assert.deepEqual(listed, { line: 4, argv: ["SMEMBERS", "s"], output: '1) "\\xe5\\xbc\\xa0"', notes: [] });
});

test("inspect gives the exact bytes of a listpack or an intset", () => {
  const db = new Engine();
  const hex = (key) => Buffer.from(db.inspect(key).bytes).toString("hex");
  db.run(`ZADD z 1 a 2.5 b\nSADD i 1 2 70000\nSADD s ${"x".repeat(65)}`);
  assert.equal(hex("z"), "140000000400816102010181620283322e3504ff");
  assert.equal(hex("i"), "0400000003000000010000000200000070110100");
  assert.deepEqual(db.inspect("s"), { type: "set", encoding: "hashtable", length: 1 });
  db.run("SET t 张\nHSET h a 1");
  assert.deepEqual(
    [db.inspect("t"), hex("h")],
    [{ type: "string", encoding: "embstr", length: 3 }, "0c00000002008161020101ff"],
  );
  assert.equal(db.inspect("none"), null);
});

test("trace runs the command and returns its events", () => {
  const db = new Engine({ seed: 1 });
  db.run("CONFIG SET zset-max-listpack-entries 0\nZADD board 1 a 2 b");
  const { reply, events } = db.trace("ZRANK", "board", "b");
  assert.equal(reply, 1);
  assert.match(JSON.stringify(events), /Climb.*Advance/);
  assert.equal(db.trace("SADD", "i", 2n ** 62n).reply, 1);
  assert.equal(db.call("SCARD", "i"), 1);
});

test("advance moves the clock that keys expire by", () => {
  const db = new Engine({ now: NOW });
  db.run("RPUSH l a\nEXPIRE l 2");
  db.advance(1500);
  assert.deepEqual([db.call("PTTL", "l"), db.call("TIME")], [500, ["1782000001", "500000"]]);
  db.advance(501);
  assert.equal(db.call("EXISTS", "l"), 0);
});

test("clients share the engine, and speak RESP2 in any chunking", () => {
  const db = new Engine();
  const [writer, reader] = [db.connect(), db.connect()];
  const request = Buffer.from("*3\r\n$5\r\nRPUSH\r\n$1\r\nl\r\n$2\r\n\xff\x00\r\nPING\r\n", "latin1");
  for (const byte of request) writer.write(Uint8Array.of(byte));
  reader.write(Buffer.from("LPOP l\r\n"));
  assert.equal(Buffer.from(writer.read()).toString(), ":1\r\n+PONG\r\n");
  assert.equal(Buffer.from(reader.read()).toString("latin1"), "$2\r\n\xff\x00\r\n");
  assert.equal(reader.read().length, 0);
  writer.close();
  assert.throws(() => writer.write(request), /closed/);
});

test("wasm gives the digest that the native build gives", () => {
  const { seed, rounds, commands, digest } = JSON.parse(read("../cases/determinism.json"));
  const db = new Engine({ seed, now: NOW });
  const transcript = [];
  for (let round = 0; round < rounds; round++) {
    for (const template of commands) {
      const { reply, events } = db.trace(
        ...template
          .replaceAll("N", round)
          .replaceAll("M", (round * 7) % 101)
          .split(" "),
      );
      transcript.push(
        ...[reply].flat(Infinity).map(String),
        ...events.flatMap((event) => event.Skiplist?.Place?.height ?? []),
      );
    }
    db.advance(100);
  }
  const fnv1a = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  assert.equal(fnv1a(Buffer.from(transcript.join(" "))), digest);
});
