import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({ reporter: "list", outputDir: "../test-results", use: tests.use });
