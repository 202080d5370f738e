import { expect, test } from "../support/fixtures";

test.use({ expectedErrors: /Content Security Policy/ });

test("the content security policy blocks a script that is injected into a page", async ({ game, page }) => {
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
