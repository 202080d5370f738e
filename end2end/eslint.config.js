import playwright from "eslint-plugin-playwright";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["eslint.config.js", "test-results"] },
  typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  {
    ...playwright.configs["flat/recommended"],
    files: ["tests/**", "budget/**"],
    rules: {
      ...playwright.configs["flat/recommended"].rules,
      "playwright/no-skipped-test": ["error", { allowConditional: true }],
      "playwright/expect-expect": ["error", { assertFunctionPatterns: ["^expect"] }],
    },
  },
);
