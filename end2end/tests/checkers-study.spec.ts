import { expectNoViolations } from "../support/axe";
import { enterMove, expectPieces, square } from "../support/checkers";
import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";
import type { Snapshot } from "../support/server";

const variant = "checkers";

test("a review names the planted blunder in checkers terms, and lets it be tried again @both-sizes", async ({
  page,
  game,
}) => {
  await game.open({ variant, fen: "B:W17,19,21,22,23,24,27,28,29,30,31:B1,2,3,4,6,8,10,11,12,13,14" });
  for (const [index, code] of ["2-7", "22-18"].entries()) {
    await enterMove(game, code);
    await expect(game.moves).toHaveCount(index + 1);
  }
  await game.pressButtons("Resign", "Yes, resign");
  await page.getByRole("link", { name: "Review game" }).click();
  const blunder = page.getByRole("list", { name: "Key moments" }).getByRole("button");
  await expect(blunder).toHaveText(/1\.\s2-7\?\?BlunderThis gives two for one after 1…\s22-18/);
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expectNoViolations(page);

  await game.pressButtons("Walk me through it");
  const better = await page.getByRole("group", { name: "Better" }).getByRole("button").first().innerText();
  await game.pressButtons("Finish", "Try again as Black");
  await game.typeMove(better.split(/\s/)[1]);
  await expect(game.status).toContainText("is a good move");
});

test("the analysis board has variations, the theory's names, and PDN", async ({ page, game, board }) => {
  await game.visit("/analysis?variant=checkers&moves=11-15,22-18");
  await expect(game.moves).toHaveText([/11-15/, /22-18/]);
  await board.press(game.moves.first());
  await game.typeMove("23-18");
  await expect(game.moves).toHaveCount(3);
  await board.press(page.getByRole("radio", { name: "Explorer" }));
  await expect(page.getByRole("heading", { name: "Cross" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Moves" }).getByRole("button")).not.toHaveCount(0);
  await game.pressButtons("Export");
  await expect(page.getByLabel("All moves and notes as PDN")).toHaveValue(
    /1\. 11-15 22-18 \(1\.\.\. 23-18\)/,
  );
});

test.describe("with invalid positions along the way", () => {
  test.use({ expectedErrors: /status of 400/ });

  test("an ending is set up in the editor, and the tables give its result @both-sizes", async ({
    page,
    game,
    board,
  }) => {
    await game.visit("/editor");
    await page.getByLabel("FEN").fill('[FEN "B:W18:BK14"]');
    await expectPieces(game, "B:W18:BK14");
    await board.press(page.getByRole("radio", { name: "Standard chess" }));
    await board.expectPosition(START_FEN);
    await board.press(page.getByRole("radio", { name: "Checkers" }));
    await game.pressButtons("Clear", "Black king");
    await board.pressSquares(square(1), "a8", square(2));
    await game.pressButtons("White king");
    await board.pressSquares(square(32));
    await expectPieces(game, "B:WK32:BK1,K2");
    await expect(game.status).toHaveText("The position is valid.");
    await expectNoViolations(page);
    await page.getByRole("link", { name: "Analyse" }).click();
    await expect(page.locator(".engine-head")).toContainText("Winfor Black");

    await game.pressButtons("Open");
    await page.getByLabel("A FEN or a PDN").fill("W:WK32:BK1");
    await game.pressButtons("Analyse");
    await expect(page.locator(".engine-head")).toContainText("Draw");
  });
});

test("a game starts from a ballot, and the square numbers can be hidden @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.visit("/checkers");
  await game.pressButtons("New game");
  await expect(page.getByRole("option", { name: "Draw one at random" })).toBeEnabled();
  await page.getByLabel("Three-move ballot").selectOption({ label: "Draw one at random" });
  await expect(page.getByLabel("Start from a FEN")).toHaveValue(/^W:W/);
  await board.press(page.getByRole("radio", { name: "Standard chess" }));
  await expect(page.getByLabel("Start from a FEN")).toHaveValue("");
  await board.press(page.getByRole("radio", { name: "Checkers" }));
  await page.getByLabel("Three-move ballot").selectOption({ label: "11-15 23-19 8-11" });
  await game.pressButtons("Start game");
  await expect(page.getByText(/: ballot \d+-\d+/)).toBeVisible();

  const label = () =>
    board.root.locator("[data-number='1']").evaluate((cell) => getComputedStyle(cell, "::after").content);
  expect(await label()).toContain("1");
  await game.pressButtons("Settings");
  await page.getByLabel("Square numbers in checkers").uncheck();
  await expect.poll(label).not.toContain("1");
});

test("a checkers puzzle is solved @both-sizes", async ({ page, game, board, server }) => {
  await game.visit("/puzzles");
  await board.press(page.getByRole("radio", { name: "Checkers" }));
  await expect(board.root).toHaveClass(/numbered/);
  await expectNoViolations(page);
  const id = await page.locator("[data-puzzle]").getAttribute("data-puzzle");
  const { position } = await server.call<{ position: Snapshot }>("puzzle_solution", { id });
  for (const [turn, move] of position.history.filter((_, ply) => ply % 2 === 0).entries()) {
    await expect(game.moves).toHaveCount(2 * turn);
    await enterMove(game, move.code);
  }
  await expect(game.status).toContainText("Solved");
});
