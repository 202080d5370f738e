// Selecting and deleting many games in the library.

import { expect, test } from "../support/fixtures";

function games(count: number, event: string): string {
  return Array.from(
    { length: count },
    (_, round) => `[Event "${event}"]\n[Round "${round}"]\n\n1. e4 1-0\n\n`,
  ).join("");
}

test("unticking one of all games leaves the others selected, on every page @both-sizes", async ({
  game,
  page,
  server,
}) => {
  await server.import(games(60, "Open"));
  await game.visit();
  await game.board.press(page.getByRole("link", { name: "Games", exact: true }));
  await game.pressButtons("Select all");
  await page.getByRole("checkbox").first().uncheck();
  const bar = page.getByRole("group", { name: "Selected games" });
  await expect(bar).toContainText("59 selected");
  await game.board.press(bar.getByRole("button", { name: "Delete" }));
  await expect(bar).toContainText("Delete 59 games permanently?");
  await game.pressButtons("Yes, delete");
  await expect(page.locator(".game")).toHaveCount(1);
});

test("a tick goes when its game does, and an early import can be undone", async ({ game, page, server }) => {
  for (let file = 0; file < 26; file++) await server.import(games(1, `File ${file}`));
  await game.visit();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator(".game")).toHaveCount(2);
  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await page.getByText("Recent imports").click();
  await game.pressButtons("Show earlier imports");
  await expect(game.button("Undo import")).toHaveCount(26);
  await game.button("Undo import").last().click();
  await game.pressButtons("Yes, delete");
  await expect(page.getByRole("group", { name: "Selected games" })).toContainText("1 selected");
});

test("selected games are reviewed in the background @both-sizes", async ({ game, page, server }) => {
  await server.import(games(3, "Open"));
  await game.visit();
  await game.board.press(page.getByRole("link", { name: "Games", exact: true }));
  await game.pressButtons("Select all", "Review");
  await expect(page.getByRole("status", { name: "Reviews" })).toHaveText("3 games reviewed.");
  await expect(page.locator(".game").filter({ hasText: "Reviewed" })).toHaveCount(3);
});
