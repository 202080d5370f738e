import { expect, test } from "../support/fixtures";

test("a wrong answer is taken back, a hint shows the way, and a lesson can be repeated", async ({
  page,
  game,
  board,
}) => {
  await game.visit("/learn?lesson=when-the-bishop-is-better");
  const start = "6bk/7p/8/8/8/8/PP6/K7 w - - 0 1";
  await game.play("a2b2r");
  await expect(game.status).toContainText("Which new piece");
  await board.expectPosition(start);

  await game.pressButtons("Show me");
  await expect(page.locator(".hint.arrow")).toHaveCount(1);
  await game.play("a2b2b");
  await expect(game.status).toContainText("Checkmate");
  await game.pressButtons("Again");
  await board.expectPosition(start);
});

test("the course shows one lesson at a time, and reopens at the first unfinished lesson @both-sizes", async ({
  page,
  game,
  board,
}) => {
  const heading = page.getByRole("heading", { level: 2 });
  await game.visit("/learn");
  await expect(board.root).toHaveCount(1);
  await game.play("e2d2r");
  await expect(page.getByRole("link", { name: /Two pawns make a rook.*finished/ })).toBeAttached();
  await board.press(page.getByRole("link", { name: "Next lesson" }));
  await expect(heading).toHaveText("When the bishop is better");
  await game.visit("/learn");
  await expect(heading).toHaveText("When the bishop is better");
  await board.press(page.getByRole("link", { name: "Tactics", exact: true }));
  await expect(heading).toHaveText("The fork");
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("Standard chess");
});

test("a sacrifice that a pin or a check forbids is explained, and each step has its own advice @both-sizes", async ({
  game,
  board,
}) => {
  await game.visit("/learn?lesson=not-with-a-pinned-pawn");
  await board.expectMarked("can-sacrifice", ["d2"]);
  await board.drag("e2", "d2");
  await expect(game.status).toContainText("The pawn on e2 is pinned");

  await game.visit("/learn?lesson=never-out-of-check");
  await board.expectMarked("can-sacrifice", []);
  await board.pressSquares("a2", "b2");
  await expect(game.status).toContainText("A sacrifice cannot answer a check");
  await board.pressSquares("e1", "d2");
  await board.expectMarked("can-sacrifice", ["a2", "b2"]);
  await expect(game.status).toHaveText(/Black king h8 to g7.*Now play the sacrifice/);
  await board.pressSquares("a2", "a3");
  await expect(game.status).toHaveText("Not a3. Move one pawn onto the other.");
});
