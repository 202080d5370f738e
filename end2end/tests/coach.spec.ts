// The coached game, and the ways into the course.

import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import { invite } from "../support/friends";

test.describe("for a newcomer", () => {
  test.use({ coachesNewcomers: true });

  test("the first game is coached, and a mistake can be taken back @both-sizes", async ({ game, page }) => {
    await game.visit();
    const coach = page.locator(".coach-says");
    await expect(coach).toContainText("chess openings do not");
    await expect(page.getByText("Unrated: coached")).toBeVisible();
    await game.play("e2e4");
    await expect(game.moves).toHaveCount(2);
    await expect(coach).toContainText("That pawn was half a rook");
    await expectNoViolations(page);
    await game.pressButtons("Take it back");
    await expect(game.moves).toHaveCount(0);
    await game.play("g2h2r");
    await expect(game.moves).toHaveCount(2);
    await page.reload();
    await expect(coach).toContainText(/Good move|threatens/);
  });

  test("switching the coach off before the first move gives a rated game", async ({ game, page }) => {
    await game.visit();
    await game.pressButtons("Coach");
    await game.play("e2e4");
    await expect(game.moves).toHaveCount(2);
    await expect(page.getByText("Rated", { exact: true })).toBeVisible();
    await game.pressButtons("Coach", "Yes, coach");
    await expect(page.locator(".coach-says")).toContainText("That pawn was half a rook");
  });
});

test("a coached game of checkers is chosen in the dialog", async ({ game, page }) => {
  await game.visit("/checkers");
  await game.pressButtons("New game");
  await page.getByLabel("With the coach").check();
  await game.pressButtons("Start game");
  await expect(page.locator(".coach-says")).toContainText("I will speak up");
});

test("an invitation states the rule", async ({ game, newVisitor }) => {
  const friend = await newVisitor();
  await friend.visit(await invite(game, "Al", "none"));
  await expect(friend.page.locator(".invitation")).toContainText("a pawn may take your own pawn beside it");
});

test("the course opens at the rule, and leads a beginner to the pieces", async ({ game, page }) => {
  await game.visit("/learn");
  const heading = page.getByRole("heading", { level: 2 });
  await expect(heading).toHaveText("Two pawns make a rook");
  await page.getByRole("link", { name: "Meet the pieces first" }).click();
  await expect(heading).toHaveText("The king");
  await page.getByRole("link", { name: "Go straight to the rule" }).click();
  await expect(heading).toHaveText("Two pawns make a rook");
});

test("a level start is drawn at random, is rated, and is swapped for the rematch", async ({ game, page }) => {
  await game.visit();
  await game.pressButtons("New game");
  await expect(page.getByRole("option", { name: "Draw one at random" })).toBeEnabled();
  await page.getByLabel("Level start").selectOption("lot");
  await game.pressButtons("Start game");
  const opening = page.locator(".facts .opening");
  await expect(opening).toContainText("level start");
  await expect(page.getByText("Rated", { exact: true })).toBeVisible();
  const { fen } = await game.serverSnapshot();
  await game.pressButtons("Resign", "Yes, resign", "Rematch");
  await expect(game.moves).toHaveCount(1);
  expect(await game.serverSnapshot()).toMatchObject({ black: "human", start: { frame: { fen } } });
});
