import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["out"] }, js.configs.recommended, {
  files: ["**/*.ts"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
});
