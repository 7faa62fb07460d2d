// Has real servers write the fixtures in this folder. Its arguments are their executables.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const here = import.meta.dirname;

/**
 * The edits of the lab's experiments, and then seeded ones with entries round each size that matters.
 * @returns {string[]}
 */
function ziplistEdits() {
  const row = [..."abcdef"].map((letter) => `RPUSH list ${letter}*250`);
  const edits = [
    ...["DEL list", "RPUSH list ana", "RPUSH list 7", "RPUSH list x*5", "RPUSH list bo"],
    ...["DEL list", ...row, "LPUSH list x*300"],
    ...["DEL list", "RPUSH list x*300", "RPUSH list ok", ...row, "LREM list 1 ok"],
    "DEL list",
  ];
  const numbers = ["0", "12", "13", "-128", "128", "-32769", "8388608", "5000000000"];
  const lengths = [1, 2, 63, 64, 246, 247, 249, 250, 250, 250, 251, 300];
  let seed = 1;
  /** @param {number} count */
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  /** @type {string[]} */
  const list = [];
  for (let edit = 0; edit < 150; edit++) {
    const place = below(list.length || 1);
    const text = `${"abcdefghijklmnopqrstuvwxyz"[edit % 26]}*${lengths[below(lengths.length)]}`;
    const value = below(5) === 0 ? numbers[below(numbers.length)] : text;
    if (list.length > 3 + below(4)) {
      edits.push(`LREM list 1 ${list.splice(place, 1)}`);
    } else if (!list.includes(value)) {
      edits.push(list.length > 0 ? `LINSERT list BEFORE ${list[place]} ${value}` : `RPUSH list ${value}`);
      list.splice(place, 0, value);
    }
  }
  return edits;
}

for (const executable of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), "rdb-"));
  const socket = join(folder, "socket");
  const server = spawn(executable, ["--port", "0", "--unixsocket", socket, "--dir", folder, "--save", ""]);
  let log = "";
  while (!/ready to accept connections/i.test(log)) log += await once(server.stdout, "data");
  /** @param {string} input */
  const send = (input) => execFileSync(join(dirname(executable), "redis-cli"), ["-s", socket], { input });

  const version = /redis_version:(\S+)/.exec(String(send("INFO server")))?.[1];
  send(readFileSync(join(here, "keys.redis"), "utf8") + "SAVE\n");
  copyFileSync(join(folder, "dump.rdb"), join(here, `${version}.rdb`));

  if (version?.startsWith("6.")) {
    const lines = ziplistEdits().map((edit) => {
      send(edit.replace(/(\w)\*(\d+)/g, (_, letter, count) => letter.repeat(Number(count))));
      // redis-cli adds a line break.
      return `${edit} => ${send("DUMP list").subarray(0, -1).toString("base64")}`.trim();
    });
    writeFileSync(join(here, "ziplists.txt"), lines.join("\n") + "\n");
  }
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
}
