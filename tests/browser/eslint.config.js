// Paths are from the top of the repository, where `npm run check` starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/tools/page/assets/*.js"],
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      strict: ["error", "global"],
      "no-eval": "error",
      // A program's text stays text, and the page must work offline in a sandboxed iframe.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML", "scrollIntoView"].map((property) => ({ property }))],
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "localStorage", "sessionStorage"],
    },
  },
  {
    files: ["tests/browser/*.js"],
    // Some of the tests' functions run in the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
