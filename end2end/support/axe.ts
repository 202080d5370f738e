import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Page, expect } from "@playwright/test";
import type Axe from "axe-core";

/** The global that axe's script defines in the page. */
declare const axe: typeof Axe;

const AXE_SCRIPT = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Scans the whole page with axe, and expects no violation of its accessibility rules. */
export async function expectNoViolations(page: Page): Promise<void> {
  const isAxeLoaded = await page.evaluate(() => "axe" in window);
  if (!isAxeLoaded) await page.evaluate(AXE_SCRIPT);
  const violations = await page.evaluate(async () => {
    // Every rule still runs. Describing each element that passes would take most of the scan's time.
    const results = await axe.run({ resultTypes: ["violations"] });
    return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  expect(violations).toEqual([]);
}
