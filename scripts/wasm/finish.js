// Takes the wasm files in dist/ from what the compiler made to what is served.
import { fileURLToPath } from "node:url";
import { DEBUG_FORMAT, optimise } from "./optimise.js";
import { orderForGzip } from "./order.js";
import { splitOffLabs } from "./split.js";

const [page, labs, engine] = ["zscope_bg.wasm", "labs.wasm", "engine/zscope_bg.wasm"].map((name) => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url)));

optimise(page);
optimise(engine, DEBUG_FORMAT);
splitOffLabs(page, labs);
[page, labs, engine].forEach(orderForGzip);
