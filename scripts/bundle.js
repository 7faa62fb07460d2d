// Bundles the JavaScript round the built wasm: the page, the embed, the command line and the offline file.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { land } from "./land.js";

/** Each file's name and text, in order. @param {string} folder */
const textsIn = (folder) => readdirSync(folder).filter((name) => name.includes(".")).sort().map((name) => [name, readFileSync(`${folder}/${name}`, "utf8")]);
const joined = (/** @type {string} */ folder) => textsIn(folder).map(([, text]) => text).join("\n");

// Without nesting, browsers turn down a selector that does not apply much sooner.
const { code: css } = await transform(joined("www/css"), { loader: "css", minify: true, supported: { nesting: false } });

/** The text that `built:<name>` exports. @param {string} name */
function built(name) {
  const [kind, language] = name.split("/");
  if (kind === "words") return textsIn(`www/translations/${language}`).flatMap(([file, text]) => (file === "console.txt" ? [] : text)).join("\n");
  if (kind === "labs") return joined(`www/translations/${language}/labs`);
  // The number before a lesson's id is only its place in the course.
  if (kind === "lessons") return JSON.stringify(Object.fromEntries(textsIn(`www/lessons/${language}`).map(([file, text]) => [file.replace(/^\d+-|\.md$/g, ""), text])));
  return { css, land }[kind] ?? gzipSync(readFileSync(`dist/${name}`), { level: 9 }).toString("base64");
}

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  format: "esm",
  minify: true,
  charset: "utf8",
  plugins: [
    {
      name: "built",
      setup(builder) {
        builder.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.slice("built:".length), namespace: "built" }));
        builder.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: built(path), loader: "text" }));
      },
    },
  ],
};

writeFileSync("dist/zscope.css", css);
// Each by itself, so that the embed's loader is one small file.
for (const name of ["page", "embed", "frame"]) {
  await build({ ...common, entryPoints: [`www/js/${name}.js`], splitting: true, outdir: "dist", chunkNames: `${name}-[name]-[hash]` });
}
await build({ ...common, entryPoints: ["www/cli/cli.js"], platform: "node", outdir: "dist" });

const { outputFiles } = await build({ ...common, entryPoints: ["www/js/offline.js"], write: false });
const page = readFileSync("dist/index.html", "utf8")
  .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${css}</style>`)
  .replace(/<script type="module"[^>]*><\/script>/, () => `<script type="module">${outputFiles?.[0].text.replaceAll("<!--", "\\x3c!--")}</script>`);
writeFileSync("dist/zscope-offline.html", page);
