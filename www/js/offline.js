// The start of the one-file page, which may fetch nothing. Its wasm is inside it, gzipped.
import labs from "built:labs.wasm";
import primary from "built:zscope_bg.wasm";
import { files } from "./runtime.js";

files.url = () => location.href.split("#")[0];
files.fetch = async (name) => {
  const { body } = await fetch(`data:;base64,${name === "labs.wasm" ? labs : primary}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": "application/wasm" } });
};
await import("./page.js");
