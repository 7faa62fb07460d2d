// Takes the wasm files in dist/ from what the compiler made to what is served.
import { fileURLToPath } from "node:url";
import { optimise } from "./optimise.js";
import { orderForGzip } from "./order.js";
import { splitOffLabs } from "./split.js";

const [page, labs, engine] = ["zscope_bg.wasm", "labs.wasm", "engine/zscope_bg.wasm"].map((name) => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url)));

[page, engine].forEach(optimise);
splitOffLabs(page, labs);
[page, labs, engine].forEach(orderForGzip);
