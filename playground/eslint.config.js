import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const forbidden = ["innerHTML", "outerHTML", "insertAdjacentHTML", "scrollIntoView"];

export default typescript.config(
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "prefer-const": "error" } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    rules: {
      // A program's text stays text, and the page works offline, in a frame that it must not move.
      "no-restricted-properties": ["error", ...forbidden.map((property) => ({ property }))],
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest"],
    },
  },
  {
    files: ["tests/*.js"],
    // Some of the tests' functions run in the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
