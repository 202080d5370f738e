import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import type { Server, Snapshot } from "../support/server";

const BOOK = readFileSync(new URL("../../backend/data/puzzles.epd", import.meta.url), "utf8").split("\n");

/** The puzzle on the page, played to its end, with the legal moves at its start. */
async function lookUp(page: Page, server: Server): Promise<{ codes: string[]; others: string[] }> {
  const id = await page.getByRole("main").getAttribute("data-puzzle");
  const [, fen, line] = /^(.*) bm .* pv (.*?);/.exec(BOOK.find((entry) => entry.includes(`id "${id}"`))!)!;
  const { history } = await server.call("inspect", { variant: "sacrifice", fen, moves: line.split(" ") });
  const { legal } = await server.call<{ legal: Snapshot["history"] }>("inspect", {
    variant: "sacrifice",
    fen,
  });
  const codes = history.map((move) => move.code);
  return { codes, others: legal.map((move) => move.code).filter((code) => code !== codes[0]) };
}

test("a sacrifice puzzle is solved after a wrong move and a hint, and progress is kept @journey @both-sizes", async ({
  page,
  game,
  board,
  server,
}) => {
  await game.visit("/puzzles");
  const mixed = await page.getByRole("main").getAttribute("data-puzzle");
  await page.getByRole("combobox", { name: "Theme" }).selectOption("bishop");
  await expect(page.getByRole("main")).not.toHaveAttribute("data-puzzle", mixed!);
  const { codes, others } = await lookUp(page, server);

  const start = await board.root.getAttribute("data-fen");
  await expect(board.root.locator(".square.last")).toHaveCount(2);
  await game.play(others[0]);
  await expect(game.status).toContainText("That is not it");
  await expect(page.locator(".fault.arrow")).toHaveCount(1);
  await expect(board.root).toHaveAttribute("data-fen", start!);
  await board.expectResting(others[0].slice(0, 2));
  await expect(board.square(codes[0].slice(0, 2))).toHaveClass(/holdable/);
  await game.pressButtons("Hint");
  await expect(game.status).toHaveText(`A hintMove the piece on ${codes[0].slice(0, 2)}.`);
  for (let ply = 0; ply < codes.length; ply += 2) {
    await expect(board.square(codes[ply].slice(0, 2))).toHaveClass(/holdable/);
    await game.play(codes[ply]);
  }
  await expect(game.status).toContainText("Solved");
  await expect(page.getByRole("list", { name: "Themes" })).toContainText("Choose the bishop");
  await expectNoViolations(page);

  await page.reload();
  await expect(page.getByRole("definition")).toHaveText([/^\d+$/, "0", "0"]);
  await expect(page.getByRole("list", { name: "Your latest puzzles" }).getByRole("link")).toHaveText(
    /^-\d+$/,
  );
  await expect(game.status).toContainText("to play");
});

test("the solution is shown on request, and the next puzzle is another", async ({
  page,
  game,
  board,
  server,
}) => {
  await game.visit("/puzzles");
  const first = await page.getByRole("main").getAttribute("data-puzzle");
  const last = (await lookUp(page, server)).codes.at(-1)!;
  await game.pressButtons("Show solution");
  await expect(game.status).toContainText("The solution");
  await expect(board.square(last.slice(2, 4))).toHaveClass(/last/);
  await game.pressButtons("Analyse");
  await expect(game.moves.first()).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("main")).toHaveAttribute("data-puzzle", first!);
  await game.pressButtons("Next puzzle");
  await expect(page.getByRole("main")).not.toHaveAttribute("data-puzzle", first!);
});

test("a move typed after stepping back is played, a hint ends the streak, and the puzzle comes back", async ({
  page,
  game,
  board,
  server,
}) => {
  const streak = page.getByRole("definition").last();
  await game.visit("/puzzles?set=daily");
  const { codes } = await lookUp(page, server);
  for (let ply = 0; ply < codes.length; ply += 2) {
    await expect(board.square(codes[ply].slice(0, 2))).toHaveClass(/holdable/);
    await game.pressButtons("Previous move");
    await game.typeMove(codes[ply]);
    await expect(game.moves).toHaveCount(Math.min(ply + 2, codes.length));
  }
  await expect(streak).toHaveText("1");
  await board.press(game.moves.first());
  await expect(board.square(codes[0].slice(2, 4))).toHaveClass(/last/);

  await game.pressButtons("Next puzzle");
  await expect(page.getByRole("link", { name: "Daily" })).toContainText("Done");
  await game.pressButtons("Hint");
  await expect(streak).toHaveText("0");
  const failed = await page.getByRole("main").getAttribute("data-puzzle");
  await board.press(page.getByRole("link", { name: /My mistakes.*1 due/ }));
  await expect(page).toHaveURL(/set=mistakes/);
  await expect(page.getByRole("main")).toHaveAttribute("data-puzzle", failed!);
});

test("a streak ends at the first help, and standard chess has puzzles and worksheets of its own", async ({
  page,
  game,
}) => {
  await game.visit("/puzzles");
  await page.getByLabel("Standard chess").check();
  await expect(page).toHaveURL(/variant=chess/);
  await page.getByRole("link", { name: "Streak" }).click();
  await expect(page.getByText("Streak: 0. One miss ends it.")).toBeVisible();
  await game.pressButtons("Show solution");
  await expect(page.getByText("Your streak ends at 0.")).toBeVisible();
  await page.getByRole("combobox", { name: "Difficulty" }).selectOption("Hardest");
  await expect(page.getByText(/Puzzle, rated 1[2-7]\d\d/)).toBeVisible();
  await page.getByRole("link", { name: "Print a worksheet" }).click();
  await expect(page.getByRole("heading", { name: /Rated 1[2-7]\d\d/ })).toHaveCount(12);
});
