// A real client library, talking to the engine through connect().
import assert from "node:assert/strict";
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
  await assert.rejects(redis.hello(3), /NOPROTO/);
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
