import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "dist/", "target/"] },
  js.configs.recommended,
  { files: ["www/js/**", "www/obsidian/**"], languageOptions: { globals: globals.browser } },
  // These run in Node, and also hand functions to the browser.
  {
    files: ["scripts/**", "tests/**", "www/cli/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
