import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "tests/layouts/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["pipeline/preview/page/**/*.js"], languageOptions: { globals: globals.browser } },
  // The client library must run anywhere, so it gets no globals of the browser or of Node.
  { files: ["tests/**/*.js", "scripts/*.js"], languageOptions: { globals: globals.node } },
];
