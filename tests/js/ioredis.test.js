// A real client library, talking to the engine through connect().
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Duplex } from "node:stream";
import { after, test } from "node:test";
import { AbstractConnector, Redis } from "ioredis";
import init, { Engine } from "../../dist/engine/zscope.js";

await init({ module_or_path: readFileSync(new URL("../../dist/engine/zscope_bg.wasm", import.meta.url)) });

/** An engine, and a way to open ioredis clients on it. No socket is involved. */
function start(options) {
  const db = new Engine({ seed: 1, now: 1782000000000, ...options });
  const open = new Map();
  // One client's command can wake another.
  const deliver = () => open.forEach((client, stream) => stream.push(client.read()));
  class Connector extends AbstractConnector {
    async connect() {
      const client = db.connect();
      const write = (bytes, _, done) => {
        client.write(bytes);
        setImmediate(deliver);
        done();
      };
      const final = (done) => {
        open.delete(this.stream);
        client.close();
        this.stream.destroy();
        done();
      };
      this.stream = Object.assign(new Duplex({ read() {}, write, final }), {
        setNoDelay() {},
        setKeepAlive() {},
      });
      open.set(this.stream, client);
      return this.stream;
    }
  }
  const connect = async (settings) => {
    const redis = new Redis({ Connector, lazyConnect: true, retryStrategy: null, ...settings });
    after(() => redis.disconnect());
    await redis.connect();
    return redis;
  };
  return { db, connect, deliver };
}

test("it connects, names itself, selects a database and pipelines", async () => {
  const { db, connect } = start();
  const redis = await connect({ db: 2, connectionName: "worker" });
  assert.match(await redis.client("INFO"), /name=worker .* db=2 .*lib-name=ioredis/);
  const replies = await redis.pipeline().hset("cart", { tea: 2, 茶: 1 }).hgetall("cart").incr("cart").exec();
  assert.deepEqual(replies[1], [null, { tea: "2", 茶: "1" }]);
  assert.match(replies[2][0].message, /^WRONGTYPE/);
  await redis.set("binary", Buffer.of(0xff, 0, 13, 10));
  assert.deepEqual(await redis.getBuffer("binary"), Buffer.of(0xff, 0, 13, 10));
  assert.match(await redis.info("keyspace"), /db2:keys=2,/);
  assert.equal(db.call("DBSIZE"), 0);
  await assert.rejects(redis.hello(4), /NOPROTO/);
});

test("a watched transaction fails after another client's write", async () => {
  const { connect } = start();
  const [one, other] = [await connect(), await connect()];
  await one.watch("stock");
  await other.set("stock", 5);
  assert.equal(await one.multi().decr("stock").exec(), null);
  assert.deepEqual(await one.multi().decr("stock").exec(), [[null, 4]]);
});

test("a blocked client is woken by another, or by the clock", async () => {
  const { db, connect, deliver } = start();
  const [worker, producer] = [await connect(), await connect()];
  const job = worker.blpop("jobs", 0);
  assert.match(await producer.info("clients"), /blocked_clients:1/);
  await producer.rpush("jobs", "mail");
  assert.deepEqual(await job, ["jobs", "mail"]);
  const nothing = worker.bzpopmin("due", 30);
  await producer.ping();
  db.advance(30_000);
  deliver();
  assert.equal(await nothing, null);
  assert.equal(db.call("BLPOP", "jobs", 0), null);
});

test("as a cluster it keeps slots apart", async () => {
  const redis = await start({ cluster: true }).connect();
  assert.equal(await redis.cluster("KEYSLOT", "delay:{email}:ready"), 10780);
  await assert.rejects(redis.mget("a", "b"), /CROSSSLOT/);
});

test("a subscriber hears other clients, patterns and expired keys, until it is killed", async () => {
  const { db, connect, deliver } = start();
  const [listener, sender] = [await connect(), await connect()];
  const next = (event) => once(listener, event);
  assert.equal(await listener.subscribe("news", "__keyevent@0__:expired"), 2);
  await listener.psubscribe("n*");
  const both = Promise.all([next("message"), next("pmessage")]);
  assert.equal(await sender.publish("news", "你好"), 2);
  assert.deepEqual(await both, [
    ["news", "你好"],
    ["n*", "news", "你好"],
  ]);

  await sender.config("SET", "notify-keyspace-events", "Ex");
  await sender.set("order:7", 1, "EX", 30);
  const expired = next("message");
  db.advance(31_000);
  deliver();
  assert.deepEqual(await expired, ["__keyevent@0__:expired", "order:7"]);
  assert.equal(await sender.client("KILL", "TYPE", "pubsub"), 1);
  assert.equal(await sender.publish("news", "gone"), 0);
});

test("the engine's own client can subscribe, and a killed connection says so", () => {
  const { db } = start();
  const client = db.connect();
  assert.deepEqual(db.call("SUBSCRIBE", "news"), ["subscribe", "news", 1]);
  client.write(Buffer.from("PUBLISH news hi\r\n"));
  assert.deepEqual([db.messages(), db.messages()], [[["message", "news", "hi"]], []]);
  db.call("RESET");
  assert.equal(client.closed, false);
  db.call("CLIENT", "KILL", "ID", 2);
  assert.equal(client.closed, true);
});
