import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The page's scripts are joined into one, so they share names. tsc checks those.
  { files: ["page/**/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["tests/browser/*"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
