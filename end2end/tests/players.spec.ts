// One person is one player, and hears of their friends on every page.

import { expect, test } from "../support/fixtures";
import { accept, invite } from "../support/friends";

test("a join and a rematch offer are announced on other pages @both-sizes", async ({
  game,
  page,
  newVisitor,
}) => {
  const path = await invite(game, "Al", "none");
  await game.play("e2e4");
  await game.board.press(page.getByRole("link", { name: "Puzzles", exact: true }));
  const friend = await newVisitor();
  await accept(friend, path, "Bo");
  const news = page.getByRole("complementary", { name: "News" });
  await expect(news).toContainText("Your game with Bo has begun.");
  await game.board.press(news.getByRole("link", { name: "Go to it" }));
  await expect(game.button("Offer draw")).toBeVisible();
  await expect(news).toBeEmpty();

  await game.board.press(page.getByRole("link", { name: "Analysis", exact: true }));
  await friend.button("Resign").click();
  await friend.button("Yes, resign").click();
  await friend.button("Rematch").click();
  await expect(news).toContainText("Bo offers a rematch.");
});

test("an invitation can be cancelled", async ({ game, newVisitor }) => {
  const path = await invite(game, "Al", "none");
  await game.pressButtons("Cancel the invitation");
  const friend = await newVisitor();
  await friend.visit(path);
  for (const visitor of [game, friend]) await expect(visitor.status).toContainText("Invitation cancelled");
  await expect(friend.button("Accept and play")).toBeHidden();
});

test("a tap starts the audio, so that a later chime can be heard", async ({ game, page }) => {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        document.documentElement.dataset.audio = "started";
      }
    };
  });
  await game.visit();
  await game.pressButtons("Flip board");
  await expect(page.locator("html")).toHaveAttribute("data-audio", "started");
});

test.describe("with a short grace", () => {
  test.use({ flags: ["--grace", "1"] });

  test("a game with no clock can be ended once the friend has gone", async ({ game, newVisitor }) => {
    const friend = await newVisitor();
    await accept(friend, await invite(game, "Al", "none"), "Bo");
    await game.play("e2e4");
    await expect(friend.moves).toHaveCount(1);
    await friend.play("e7e5");
    await expect(game.moves).toHaveCount(2);
    await friend.page.close();
    await game.pressButtons("End with no result");
    await expect(game.status).toContainText("It has no result");
  });
});

test.describe("on a shared server", () => {
  test.use({ flags: ["--share"] });

  test("a guest sees that they are one, can revoke their link, and can merge with the owner @both-sizes", async ({
    game,
    page,
    server,
  }) => {
    await game.visit();
    await game.playAndResign();
    await game.board.press(page.getByRole("link", { name: "Guest" }));
    await game.pressButtons("Show my private link");
    const link = new URL(await page.getByLabel("Your private link").inputValue()).pathname;
    await game.pressButtons("Revoke this link");
    await expect(page.getByText("Your old private link no longer works.")).toBeVisible();
    expect((await fetch(server.url + link)).status).toBe(404);

    await page.goto(server.url + server.ownerPath!);
    await game.pressButtons("Merge them");
    await expect(page.locator(".game")).toHaveCount(1);
    await expect(page.getByRole("link", { name: "Guest" })).toBeHidden();
    await page.goto(`${server.url}/progress`);
    await expect(page.getByText("1 rated game")).toBeVisible();
  });
});
