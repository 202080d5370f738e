import { expect, test } from "../support/fixtures";
import { watchTraffic } from "../support/traffic";

const BUDGET_BYTES = 700_000;

test("a first visit is within its budget, and a later one fetches only the page @desktop", async ({
  game,
  page,
}) => {
  // eslint-disable-next-line playwright/no-skipped-test -- Other builds are neither small nor compressed.
  test.skip(!process.env.HOPLITE_BINARY, "Only a release binary, named by HOPLITE_BINARY, has a budget.");
  const traffic = await watchTraffic(page);
  await game.visit();
  const first = await traffic.settle();
  expect(first.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(BUDGET_BYTES);
  expect(first.map(({ path }) => path)).toContain("/pkg/hoplite.wasm");

  await page.goto("about:blank");
  await game.visit();
  const later = await traffic.settle();
  expect(later.filter(({ status }) => status !== 304).map(({ path }) => path)).toEqual(["/"]);
});

test.describe(() => {
  test.use({ expectedErrors: /Content Security Policy/ });

  test("the policy stops a script that has found its way into a page @desktop", async ({ game, page }) => {
    await game.visit();
    const blocked = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          document.body.append(
            Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }),
          );
        }),
    );
    expect([blocked, await page.title()]).toEqual(["script-src-elem", "Hoplite: sacrifice chess"]);
  });
});
