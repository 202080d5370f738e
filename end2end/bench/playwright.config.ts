import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  reporter: "list",
  timeout: 120_000,
  outputDir: "../test-results",
  use: tests.use,
});
