import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["pipeline/preview/*.js"], languageOptions: { globals: globals.browser } },
  // The rules must run anywhere, so they may not touch the page.
  {
    files: ["pipeline/preview/*-rules.js"],
    rules: { "no-restricted-globals": ["error", "document", "window"] },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
