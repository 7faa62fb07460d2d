// How each generator builds a folder of notes into `out`, by its recipe in docs/recipes.md.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { copyDist, recipe, write } from "./recipe.js";

const MODULES = fileURLToPath(new URL("node_modules", import.meta.url));

const pathUp = (from) => "../".repeat(from.split("/").length - 1);

function run(folder, program, ...args) {
  execFileSync(program, args, { cwd: folder, stdio: "pipe", encoding: "utf8" });
}

function runFromNpm(folder, program, ...args) {
  symlinkSync(MODULES, join(folder, "node_modules"));
  run(folder, join(MODULES, ".bin", program), ...args);
}

/** `address` and `link` give a note's place under the base, and how another note links to it. */
export const GENERATORS = {
  Hugo: {
    address: (name) => `${name}/`,
    link: (name) => `{{< relref "/${name}" >}}`,
    // The shortcode, with the numbers of its lines in a `pre` of their own.
    transcript: (text) => `\n{{< highlight shell "linenos=table" >}}\n${text}\n{{< /highlight >}}\n`,
    // The numbers inside the lines.
    bash: "bash {linenos=inline}",
    build(folder, notes, url) {
      const [tag] = recipe("Hugo");
      write(join(folder, "content"), notes);
      write(folder, {
        "hugo.toml": `baseURL = "${url}"\ndisableKinds = ["home", "section", "taxonomy", "term"]`,
        "layouts/baseof.html": `<!doctype html><html lang="en"><head><meta charset="utf-8">${tag}</head>
          <body style="max-width: 48em; margin: auto">{{ block "main" . }}{{ end }}</body></html>`,
        "layouts/page.html": '{{ define "main" }}{{ .Content }}{{ end }}',
      });
      copyDist(folder, "static/zscope");
      run(folder, "hugo", "--destination", "out", "--cacheDir", join(folder, "cache"));
    },
  },

  "VuePress 2": {
    address: (name) => `${name}.html`,
    link: (name) => `/${name}.md`,
    hydrates: true,
    darken: (page) => page.locator(".vp-toggle-color-mode-button").click(),
    build(folder, notes) {
      const [config] = recipe("VuePress 2");
      write(folder, { ...notes, "package.json": '{ "type": "module" }', ".vuepress/config.js": config });
      copyDist(folder, ".vuepress/public/zscope");
      runFromNpm(folder, "vuepress", "build", "--dest", "out");
    },
  },

  Hexo: {
    address: (name) => `${name}.html`,
    link: (name, from) => `${pathUp(from)}${name}.html`,
    build(folder, notes, url) {
      const [config, script] = recipe("Hexo");
      // Hexo loads the plugins that the site's package.json lists.
      const { devDependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
      write(join(folder, "source"), notes);
      write(folder, {
        "package.json": JSON.stringify({ hexo: {}, dependencies: devDependencies }),
        "_config.yml": `url: ${url}\npublic_dir: out\n${config}`,
        "scripts/zscope.js": script,
      });
      copyDist(folder, "source/zscope");
      runFromNpm(folder, "hexo", "generate", "--bail");
    },
    // Landscape takes jQuery from a CDN, which the test's page cannot reach.
    ownErrors: /jQuery is not defined/,
  },

  Docusaurus: {
    address: (name) => `${name}/`,
    link: (name) => `/${name}.md`,
    hydrates: true,
    async darken(page) {
      // It goes from the system's theme to light, and then to dark.
      const button = page.getByRole("button", { name: /dark and light mode/ });
      await button.click();
      if ((await page.locator("html").getAttribute("data-theme")) !== "dark") await button.click();
    },
    build(folder, notes) {
      const [config] = recipe("Docusaurus");
      write(join(folder, "docs"), { ...notes, "index.md": "# Home" });
      write(folder, { "package.json": "{}", "docusaurus.config.js": config });
      copyDist(folder, "static/zscope");
      runFromNpm(folder, "docusaurus", "build", "--out-dir", "out", "--no-minify");
    },
  },

  mdBook: {
    address: (name) => `${name}.html`,
    link: (name, from) => `${pathUp(from)}${name}.md`,
    async darken(page) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: "Navy" }).click();
    },
    build(folder, notes) {
      const [tag] = recipe("mdBook");
      const chapters = Object.keys(notes).map((name) => `- [${name}](${name})\n`);
      write(join(folder, "src"), { ...notes, "SUMMARY.md": chapters.join("") });
      write(folder, { "book.toml": '[book]\ntitle = "Notes"', "theme/head.hbs": tag });
      copyDist(folder, "src/zscope");
      run(folder, "mdbook", "build", "--dest-dir", "out");
    },
  },
};
