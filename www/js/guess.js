// A first look at a block, before there is any wasm to read it.
import commands from "built:commands";

const MOST_CHARS = 20_000;
const PROMPT = /^[ \t\u00a0\u3000]*(?:[^\s>]{0,40}(?: [^\s>]{1,30})?> ?|[$%] |\d+[.)] |- )?/;
const CLIENT = /(?:redis|valkey)-cli|:6379\S*>/;
const COMMAND = new RegExp(`${PROMPT.source}(${commands})[a-z_]*(?:\\s|$)|${CLIENT.source}`, "im");
const TEMPLATE = /\[[a-z]+[^\]\n]*\]|\.\.\.|<[\w -]+>|^\S+ (key\b|键)|^[A-Z]+\s*$/im;
const PROGRAM = /^\s*\S+ :?= |^\s*[\w.$>-]+\(|[;{]\s*$|^\s*(if|function|def|import|from)\b/im;
const PROMPTED = /^\s*(\S*:\d+\S*|redis)?> ?[a-z]+ /im;

/** If not, it surely is not. A page with no such block fetches no wasm. @param {string} text */
export const mayBeRedis = (text) => COMMAND.test(text.slice(0, MOST_CHARS));

/** Whether to keep room for its line, so that the page holds still when the wasm arrives. @param {string} text */
export function isLikelyRedis(text) {
  const lines = text.slice(0, MOST_CHARS).split("\n");
  const commandLines = lines.filter((line) => COMMAND.test(line));
  if (commandLines.some((line) => PROMPTED.test(line) && !TEMPLATE.test(line))) return true;
  const uses = commandLines.filter((line) => !TEMPLATE.test(line) && !/redis-cli(\s+-|\s*$)|\|/.test(line));
  return 2 * uses.length > commandLines.length && !lines.some((line) => PROGRAM.test(line));
}
