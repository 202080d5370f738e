// Checks the size of the packaged binary's site. HOPLITE_BINARY must name that binary, because other builds
// do not shrink the wasm.

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  outputDir: "../test-results",
  projects: tests.projects?.filter(({ name }) => name === "desktop"),
});
