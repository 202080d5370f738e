// A click means what the player saw, and gets an answer.

import { centre } from "../support/board";
import { expect, test } from "../support/fixtures";

test.describe("against an engine that takes its time", () => {
  test.use({ pace: 1500 });

  test("the question about resigning stays through the engine's reply @both-sizes", async ({ game }) => {
    await game.open({ black: { level: 0 } });
    await game.play("e2e4");
    await game.pressButtons("Resign");
    await expect(game.moves).toHaveCount(2);
    await game.pressButtons("Yes, resign");
    await expect(game.status).toContainText("You lost");
  });
});

test("the answer to a question does not lie on the button that asked it @both-sizes", async ({ game }) => {
  await game.open({ black: { level: 0 } });
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  const undo = (await game.button("Undo").boundingBox())!;
  await game.pressButtons("Undo");
  for (const answer of ["Yes, undo", "No"]) {
    expect((await game.button(answer).boundingBox())!.x).toBeGreaterThan(undo.x + undo.width);
  }
});

test("New game starts from the game that was begun on the front page", async ({ game, page, server }) => {
  await server.call("new_game", { variant: "checkers", white: "human", black: "human" });
  await game.visit();
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  await game.pressButtons("New game");
  await expect(page.getByRole("radio", { name: "Sacrifice chess" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "The engine" })).toBeChecked();
});

test.describe("with a refused request", () => {
  test.use({ expectedErrors: /400/ });

  for (const [width, height] of [
    [1366, 650],
    [1280, 800],
    [375, 553],
  ]) {
    test(`nothing covers the FEN field at ${width} by ${height}`, async ({ game, page }) => {
      await page.setViewportSize({ width, height });
      await game.visit();
      await game.pressButtons("New game");
      await page.getByText("Advanced", { exact: true }).click();
      const field = page.getByLabel("Start from a FEN");
      const isUncovered = async (): Promise<boolean> =>
        field.evaluate((input, { x, y }) => document.elementFromPoint(x, y) === input, await centre(field));
      await expect(field).toBeVisible();
      // A phone's dialog is too short for the whole form, and scrolls.
      expect(width < 400 || (await isUncovered())).toBe(true);
      await field.fill("junk");
      await game.pressButtons("Start game");
      await expect(page.getByRole("dialog").getByRole("alert")).toBeInViewport({ ratio: 1 });
      await expect.poll(isUncovered).toBe(true);
    });
  }
});

test("a hint and a new game show that they are waiting", async ({ game }) => {
  await game.open({ fen: "4k3/8/8/8/8/8/8/R3K3 w", black: { level: 0 } });
  await expect(game.page.getByText("Unrated: set position")).toBeVisible();
  const releaseHint = await game.holdCalls("hint");
  await game.pressButtons("Hint");
  await expect(game.status).toContainText("Looking for a hint");
  releaseHint();
  await expect(game.status).toContainText("Hint: ");
  await expect(game.button("Hint")).not.toHaveAttribute("aria-busy");
  const releaseGame = await game.holdCalls("new_game");
  await game.pressButtons("New game", "Start game");
  await expect(game.button("Start game")).toHaveAttribute("aria-busy", "true");
  releaseGame();
  await expect(game.page.getByRole("dialog")).toBeHidden();
});

test("a refused move says why on every board", async ({ game, board, page }) => {
  await game.visit(`/analysis?variant=checkers&fen=${encodeURIComponent("B:W15,32:B11,1")}`);
  await board.expectMarked("compelled", ["f6"]);
  await board.drag("b8", "a7");
  await expect(game.notices).toContainText(/must|compulsory/i);

  await game.visit("/puzzles?variant=checkers");
  const from = (await page.locator(".square.holdable").first().getAttribute("data-square"))!;
  await board.drag(from, "a8");
  await expect(page.getByRole("alert")).toContainText("dark squares");

  await game.visit("/learn");
  const piece = (await page.locator(".square.holdable").first().getAttribute("data-square"))!;
  const unreachable = page.locator(".square:not(.destination, .capture, .holdable)").last();
  await board.pressSquares(piece);
  await board.press(unreachable);
  await expect(game.status).toContainText(/cannot move to|check/);

  await game.open({ variant: "chess", fen: "k3r3/8/8/8/8/8/4R3/4K3 w" });
  await game.play("e2a2");
  await expect(game.notices).toContainText("That move would put your king in check.");
});
