import { setTimeout } from "node:timers/promises";
import { type Browser, test } from "@playwright/test";
import { Server } from "../support/server";
import { type Transfer, watchTraffic } from "../support/traffic";

const VISITS = 11;
const SETTLING_MILLISECONDS = 1000;

interface Visit {
  /** When the HTML was parsed, in milliseconds from the start of the navigation. */
  parsed: number;
  /** When the board became playable, on the same scale. */
  playable: number;
  transfers: Transfer[];
}

/** Times one visit with an empty cache. If `settle` is set, the new tab's process first gets time to start. */
async function visit(browser: Browser, url: string, settle: boolean): Promise<Visit> {
  const page = await browser.newPage();
  if (settle) {
    await page.goto(`${url}/pieces/white-man.svg`);
    await setTimeout(SETTLING_MILLISECONDS);
  }
  const traffic = await watchTraffic(page);
  await page.addInitScript(() => {
    new MutationObserver(() => performance.mark("playable")).observe(document, {
      subtree: true,
      attributeFilter: ["data-ready"],
    });
  });
  await page.goto(url, { waitUntil: "commit" });
  // Asking the page whether it is ready would slow it down.
  await setTimeout(SETTLING_MILLISECONDS);
  await page.locator(".board[data-ready]").waitFor();
  const times = await page.evaluate(() => ({
    parsed: (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming).domInteractive,
    playable: performance.getEntriesByName("playable").at(-1)!.startTime,
  }));
  const transfers = await traffic.settle();
  await page.close();
  return { ...times, transfers };
}

for (const settle of [true, false]) {
  test(`a first visit, in ${settle ? "an idle tab" : "a tab that is still starting"}`, async ({
    browser,
  }) => {
    const server = new Server([]);
    await server.start();
    const visits: Visit[] = [];
    while (visits.length < VISITS) visits.push(await visit(browser, server.url, settle));
    await server.dispose();

    const sorted = (time: (visit: Visit) => number): number[] => visits.map(time).sort((a, b) => a - b);
    const parsed = sorted((visit) => visit.parsed);
    const playable = sorted((visit) => visit.playable);
    const middle = (VISITS - 1) / 2;
    const { transfers } = visits[0];
    console.table(transfers);
    console.log(`${transfers.reduce((sum, { bytes }) => sum + bytes, 0)} bytes in all, headers included`);
    console.log(`The board's HTML is parsed after a median of ${parsed[middle].toFixed(0)} ms`);
    console.log(
      `It is playable after a median of ${playable[middle].toFixed(0)} ms, and ${playable[VISITS - 1].toFixed(0)} ms at worst`,
    );
  });
}
