import type { Page } from "@playwright/test";
import { Board } from "../support/board";
import { expect, test } from "../support/fixtures";

function lesson(page: Page, title: string, hasTouch: boolean) {
  const card = page
    .getByRole("article")
    .filter({ has: page.getByRole("heading", { name: title, exact: true }) });
  return { card, board: new Board(card.locator(".board"), hasTouch), task: card.getByRole("status") };
}

test("a wrong answer is taken back, a hint shows the way, and a lesson can be repeated", async ({
  page,
  game,
  hasTouch,
}) => {
  await game.visit("/learn");
  const { card, board, task } = lesson(page, "When the bishop is better", hasTouch);
  const start = "6bk/7p/8/8/8/8/PP6/K7 w - - 0 1";
  await board.touch("a2", "b2");
  await board.choose("Rook");
  await expect(task).toContainText("Which new piece");
  await board.expectPosition(start);

  await board.press(card.getByRole("button", { name: "Show me" }));
  await expect(card.locator(".hint.arrow")).toHaveCount(1);
  await board.touch("a2", "b2");
  await board.choose("Bishop");
  await expect(task).toContainText("Checkmate");
  await board.press(card.getByRole("button", { name: "Again" }));
  await board.expectPosition(start);
});

test("the lessons on illegal sacrifices show the server's marks", async ({ page, game, hasTouch }) => {
  await game.visit("/learn");
  await lesson(page, "Not with a pinned pawn", hasTouch).board.expectMarked("can-sacrifice", ["d2"]);
  const { board } = lesson(page, "Never out of check", hasTouch);
  await board.expectMarked("can-sacrifice", []);
  await board.touch("e1", "d2");
  await board.expectMarked("can-sacrifice", ["a2", "b2"]);
});

test("an exercise in the second chapter answers back", async ({ page, game, hasTouch }) => {
  await game.visit("/learn");
  await game.board.press(page.getByRole("link", { name: "Tactics", exact: true }));
  const { board, task } = lesson(page, "The fork", hasTouch);
  await board.touch("d5", "e7");
  await expect(task).toContainText("Black king g8 to g7");
  await board.drag("e7", "c8");
  await expect(task).toContainText("the queen was lost");
});
