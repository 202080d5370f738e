// The address always names what is on the screen, and unsaved work outlives its tab.

import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures";
import { GamePage } from "../support/game";

function link(page: Page, name: string) {
  return page.getByRole("link", { name, exact: true });
}

test("a line that is opened from its address is saved, and the next board is new", async ({
  game,
  page,
  newVisitor,
}) => {
  await game.visit("/analysis");
  await game.playInTurn("e2e4 e7e5 g1f3");
  await expect(page).toHaveURL(/line=e2e4,e7e5,g1f3/);
  const other = await newVisitor();
  await other.page.goto(page.url());
  await expect(other.moves).toHaveCount(3);
  await other.pressButtons("Save");
  await expect(other.page).toHaveURL(/\/analysis\/\w{16}\?/);
  await other.page.reload();
  await other.waitUntilHydrated();
  await expect(other.moves).toHaveCount(3);
  await expect(other.button("Saved")).toBeVisible();

  await link(other.page, "Analysis").click();
  await expect(other.page).toHaveURL(/\/analysis$/);
  await expect(other.moves).toHaveCount(0);
  await other.playInTurn("d2d4");
  await other.page.reload();
  await expect(other.moves).toHaveText(["d4"]);
});

test("a game that is opened from the explorer takes over the address", async ({ game, page, server }) => {
  const id = await server.import('[White "Anna"]\n[Variant "Sacrifice"]\n\n1. e4 e5 1-0');
  await game.visit("/analysis?explore");
  await game.playInTurn("e2e4");
  await page.getByRole("radio", { name: "Library" }).check();
  await page.getByRole("link", { name: /Anna/ }).click();
  await expect(page).toHaveURL(new RegExp(`/analysis/${id}`));
  await expect(game.player("white")).toContainText("Anna");
  await game.pressButtons("Next move");
  await expect(page).toHaveURL(new RegExp(`/analysis/${id}\\?explore&ply=2`));
});

test("discarded changes are gone, also after a reload", async ({ game, page }) => {
  await game.visit("/analysis");
  await game.playInTurn("e2e4 e7e5");
  await game.pressButtons("Open", "Discard them");
  await expect(game.moves).toHaveCount(0);
  await expect(page).toHaveURL(/\/analysis$/);
  await page.reload();
  await game.waitUntilHydrated();
  await expect(game.moves).toHaveCount(0);
  await expect(page.getByText("Not saved")).toBeHidden();
});

test("a draft outlives its tab, and two tabs keep one each @both-sizes", async ({
  game,
  page,
  context,
  server,
  hasTouch,
}) => {
  await game.visit("/analysis");
  await game.playInTurn("e2e4");
  await expect(page).toHaveURL(/board=.*line=e2e4/);
  const second = new GamePage(await context.newPage(), server, hasTouch);
  await second.page.goto(page.url());
  await second.waitUntilHydrated();
  await expect(second.moves).toHaveCount(1);
  await second.playInTurn("c7c5");
  await expect(second.page).toHaveURL(/c7c5/);
  await game.playInTurn("e7e5");
  await expect(page).toHaveURL(/e7e5/);
  await Promise.all([page.close(), second.page.close()]);

  const third = new GamePage(await context.newPage(), server, hasTouch);
  await third.visit("/analysis");
  await expect(third.moves).toHaveCount(0);
  await expect(third.page.locator(".earlier-draft")).toContainText("e4 e5");
  await third.pressButtons("Open");
  await third.board.press(third.page.getByRole("dialog").getByRole("link", { name: /e4 c5/ }));
  await expect(third.moves).toHaveText(["e4", "c5"]);
});

test("a draft that an earlier release kept in the tab still opens", async ({ game, page, server }) => {
  const study = await server.call<object>("study", { variant: "sacrifice", moves: ["d2d4"] });
  await game.visit("/");
  await page.evaluate((draft) => {
    sessionStorage.setItem("hoplite-draft    ", JSON.stringify(draft));
    sessionStorage.setItem("hoplite-unsaved", JSON.stringify([["hoplite-draft    ", "/analysis"]]));
  }, study);
  await game.visit("/analysis");
  await expect(game.moves).toHaveText(["d4"]);
});

test("a held key never changes the address more often than Safari allows", async ({ game, page, server }) => {
  const id = await server.import("1. Nf3 Nf6 2. Ng1 Ng8 *");
  await game.visit(`/analysis/${id}`);
  const changes: string[] = [];
  page.on("framenavigated", (frame) => changes.push(frame.url()));
  for (let step = 0; step < 121; step++) await page.keyboard.press(step % 2 ? "ArrowLeft" : "ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/ply=2/);
  expect(changes.length).toBeLessThan(100);
});

test("each change of chapter changes the address", async ({ game, page }) => {
  await game.visit("/learn");
  await page.getByRole("navigation", { name: "Chapters" }).getByRole("link", { name: "Checkers" }).click();
  await expect(page).toHaveURL(/\/learn\/checkers$/);
});

test("back from analysis returns to a finished puzzle, and to one's place in the guide", async ({
  game,
  page,
}) => {
  await game.visit("/puzzles");
  await game.pressButtons("Show solution", "Analyse");
  await expect(page).toHaveURL(/\/analysis/);
  await expect(game.button("Save")).toBeVisible();
  await page.goBack();
  await expect(game.button("Next puzzle")).toBeVisible();

  await game.visit("/learn/guide");
  const card = page.getByRole("article").filter({ hasText: "Do not copy" });
  // Both clicks of a double click count here.
  await game.board.doubleClick(card.getByRole("button", { name: "Previous move" }));
  await expect(card.locator(".board")).toHaveAttribute(
    "data-fen",
    /^rnbqkbnr\/pppppppp\/8\/8\/8\/8\/PPPPPPPP/,
  );
  await card.getByRole("button", { name: "Next move" }).click();
  const fen = (await card.locator(".board").getAttribute("data-fen"))!;
  await card.getByRole("link", { name: "Open in analysis" }).click();
  await expect(game.button("Save")).toBeVisible();
  await page.goBack();
  await expect(card).toBeInViewport();
  await expect(card.locator(".board")).toHaveAttribute("data-fen", fen);
});
