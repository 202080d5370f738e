import { defineConfig } from "@playwright/test";

export default defineConfig({
  reporter: "list",
  timeout: 120_000,
  outputDir: "../test-results",
  // The timings should be those that a visitor sees, so Chromium keeps the features that the tests turn off.
  use: { launchOptions: { executablePath: process.env.CHROMIUM } },
});
