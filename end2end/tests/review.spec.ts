import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";

test("one click reviews a game, names the planted blunder, and lets it be tried again", async ({
  page,
  game,
  board,
}) => {
  await game.open({ variant: "chess" });
  await game.play("e2e4 e7e5");
  await game.expectMoves("e4 e5");
  // Unsaved analysis from the middle of the game must not hide its end.
  await game.use("Share and export");
  await page.getByRole("dialog").getByRole("link", { name: "Analyse" }).click();
  await expect(page.getByRole("switch", { name: "Engine" })).toBeVisible();
  await game.play("a2a3");
  await expect(game.moves).toHaveCount(3);
  await page.goBack();
  await game.expectMoves("e4 e5");
  await game.play("g1f3 d8h4 f3h4");
  await game.expectMoves("e4 e5 Nf3 Qh4 Nxh4");
  await game.use("Resign", "Yes, resign");
  await page.getByRole("link", { name: "Review game" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();

  const blunder = page.getByRole("list", { name: "Errors" }).getByRole("button", { name: "Blunder" });
  await expect(blunder).toHaveText(/2…\sQh4\?\?.*Better: 2…/);
  const better = /Better: 2…\s(\S+)/.exec(await blunder.innerText())![1];
  await expect(page.getByRole("row", { name: "Accuracy" })).toHaveText(/\d+%\d+%/);
  await expectNoViolations(page);
  await page.getByRole("slider", { name: "Winning chances" }).click({ position: { x: 2, y: 20 } });
  await expect(board.root).toHaveAttribute("data-fen", /PPPPPPPP.* w KQkq - 0 1/);
  await blunder.click();
  await expect(board.token("h4").locator(".black.queen")).toBeVisible();

  await game.use("Try again as Black");
  await expect(page.getByRole("list", { name: "The engine's lines" })).toBeHidden();
  await game.play("d8g5");
  await expect(game.status).toContainText("You can do better than Qg5");
  await board.expectResting("d8");
  await game.type(better);
  await expect(game.status).toContainText(`${better} is a good move`);
  await game.use("Finish");

  await page.goto(page.url().split("?")[0]);
  await expect(page.getByRole("group", { name: "Moves" })).toContainText(/Qh4\?\?Blunder/);
});
