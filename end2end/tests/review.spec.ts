import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";

test("one click reviews a game, names the planted blunder, and lets it be tried again @journey @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open({ variant: "chess" });
  await game.play("e2e4 e7e5");
  await game.expectMoves("e4 e5");
  // Unsaved analysis from the middle of the game must not hide its end.
  await game.pressButtons("Share and export");
  await page.getByRole("dialog").getByRole("link", { name: "Analyse" }).click();
  await expect(page.getByRole("switch", { name: "Engine" })).toBeVisible();
  await game.play("a2a3");
  await expect(game.moves).toHaveCount(3);
  await page.goBack();
  await game.expectMoves("e4 e5");
  await game.play("g1f3 d8h4 f3h4");
  await game.expectMoves("e4 e5 Nf3 Qh4 Nxh4");
  await game.pressButtons("Resign", "Yes, resign");
  await page.getByRole("link", { name: "Review game" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();

  await expect(page.getByRole("progressbar")).toBeHidden();
  await page.getByRole("radio", { name: "Black" }).check();
  const blunder = page.getByRole("list", { name: "Key moments" }).getByRole("button");
  await expect(blunder).toHaveText(/2…\sQh4\?\?BlunderThis puts the queen on h4, where it is undefended/);
  await expect(page.getByRole("row", { name: "Accuracy" })).toHaveText(/\d+%\d+%/);
  await expectNoViolations(page);
  await page.getByRole("slider", { name: "Winning chances" }).click({ position: { x: 2, y: 20 } });
  await expect(board.root).toHaveAttribute("data-fen", /PPPPPPPP.* w KQkq - 0 1/);

  await game.pressButtons("Walk me through it");
  await expect(board.token("h4").locator(".black.queen")).toBeVisible();
  await expect(board.root.locator(".verdict-badge")).toHaveText("??");
  await expect(board.root.locator(".better.arrow, .fault.arrow")).toHaveCount(2);
  await expect(page.getByRole("meter")).toBeVisible();
  await expect(board.root).toBeInViewport({ ratio: 1 });
  await expect(game.button("Finish")).toBeInViewport();
  await expectNoViolations(page);
  const line = (name: string) => page.getByRole("group", { name }).getByRole("button").first();
  await board.press(line("Then"));
  await expect(board.token("h4").locator(".white.knight")).toBeVisible();
  await board.press(line("Better"));
  await expect(board.token("d8").locator(".black.queen")).toBeVisible();
  const better = (await line("Better").innerText()).split(/\s/)[1];
  await game.pressButtons("Finish");

  await game.pressButtons("Try again as Black");
  await expect(page.getByRole("list", { name: "The engine's lines" })).toBeHidden();
  await game.play("d8g5");
  await expect(game.status).toHaveText(/You can do better than Qg5.*Nxg5 takes it/);
  await board.expectResting("d8");
  await game.typeMove(better);
  await expect(game.status).toContainText(`${better} is a good move`);
  await game.pressButtons("Finish");

  await page.goto(page.url().split("?")[0]);
  await expect(page.getByRole("group", { name: "Moves" })).toContainText(/Qh4\?\?Blunder/);
});
