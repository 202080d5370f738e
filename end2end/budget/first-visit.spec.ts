import { expect, test } from "../support/fixtures";
import { watchTraffic } from "../support/traffic";

const BUDGET_BYTES = 850_000;

test("a first visit is within its budget, and a later visit fetches only the HTML", async ({
  game,
  page,
}) => {
  const traffic = await watchTraffic(page);
  await game.visit();
  const firstVisit = await traffic.settle();
  const totalBytes = firstVisit.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(
    `A first visit transfers ${totalBytes} bytes, headers included. The budget is ${BUDGET_BYTES}.`,
  );
  expect(totalBytes).toBeLessThanOrEqual(BUDGET_BYTES);
  expect(firstVisit.map(({ path }) => path)).toContain("/pkg/hoplite.wasm");

  await page.goto("about:blank");
  await game.visit();
  const laterVisit = await traffic.settle();
  expect(laterVisit.filter(({ status }) => status !== 304).map(({ path }) => path)).toEqual(["/"]);
});
