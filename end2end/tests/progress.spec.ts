import type { Locator, Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";

const MARKUP = `<img src=x onerror=alert(1)> "Al"`;

function overview(page: Page): Locator {
  return page.getByRole("navigation", { name: "For you" });
}

test("a returning player finds their game, their level and their last choices @journey @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.visit();
  await expect(page.getByText("Chess, with one extra move.")).toBeVisible();
  await game.open({ black: { level: 7 }, clock: { base: 600 } });
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  const { fen } = await game.serverSnapshot();

  await game.visit();
  await board.expectPosition(START_FEN);
  await expect(game.player("black")).toContainText("Captain");
  await expect(page.getByText("Chess, with one extra move.")).toBeHidden();
  await expect(overview(page).getByRole("link")).toHaveText([
    /Continue.*Captain/,
    /Today's puzzle/,
    /Next lesson/,
  ]);
  await expect(overview(page).getByRole("link").first()).toBeInViewport({ ratio: 1 });
  await expectNoViolations(page);
  await game.pressButtons("New game");
  await expect(page.getByLabel("Level 7")).toBeChecked();
  await expect(page.getByRole("combobox", { name: "Clock" })).toHaveValue("10+0");
  await game.pressButtons("Cancel");
  await board.press(overview(page).getByRole("link", { name: "Continue" }));
  await board.expectPosition(fen);

  await board.press(page.getByRole("link", { name: "Play", exact: true }));
  await board.press(overview(page).getByRole("button", { name: "Beat Archer" }));
  await expect(page.getByText("Spots simple tactics")).toBeVisible();
  expect((await game.serverSnapshot()).black).toEqual({ level: 4 });
});

test("a game ends with its result, badges on the board and the new rating, and leads to a rematch and to progress @journey @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.visit();
  await expect(page.locator(".stakes")).toHaveText("Rated");
  await game.playAndResign();
  await expect(page.locator(".new-rating")).toHaveText("Your rating 1325 −175");
  await expect(board.root.locator(".ending-badge")).toHaveCount(2);
  await expect(page.locator(".banner")).toHaveAttribute("data-headline", "You lost");
  await expectNoViolations(page);
  await game.pressButtons("Rematch");
  await expect(game.player("white")).toContainText("Archer");
  await expect(game.moves).toHaveCount(1);

  await game.visit();
  await board.press(overview(page).getByRole("link", { name: "Review last game" }));
  await expect(page.getByRole("row", { name: "Accuracy" })).toBeVisible();
  // The row shows while the review runs, and the list has the accuracy only once it is stored.
  await expect(page.getByRole("progressbar")).toBeHidden();
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await expect(page.getByRole("listitem").filter({ hasText: "Lost" })).toContainText(
    /You\d+% accuracy.*Reviewed/,
  );
  await board.press(page.getByRole("link", { name: "Progress" }));
  await expect(page.getByRole("img", { name: "Your rating: from 1500 to 1325" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Play Archer" })).toContainText("1 lost");
  await expect(page.getByRole("region", { name: "Accuracy" })).toContainText("over 1 reviewed game");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.locator(".site").evaluate((site, theme) => (site.dataset.theme = theme), colorScheme);
    await expectNoViolations(page);
  }
  await board.press(page.getByRole("link", { name: "Checkers" }));
  await expect(page.getByRole("region", { name: "Rating" })).toContainText("0 rated games");
});

for (const [tool, answer, label] of [
  ["Undo", "Yes, undo", "Unrated: undo"],
  ["Hint", "Yes, hint", "Unrated: hint"],
  ["Evaluation", "Yes, show", "Unrated: engine on"],
]) {
  test(`${tool} says first that it makes a game unrated`, async ({ page, game }) => {
    await game.visit();
    await game.play("e2e4");
    await expect(game.moves).toHaveCount(2);
    await game.pressButtons(tool, "No");
    await expect(page.locator(".stakes")).toHaveText("Rated");
    await game.pressButtons(tool);
    await expect(page.getByText("The game will be unrated.")).toBeVisible();
    await game.pressButtons(answer);
    await expect.poll(() => game.serverSnapshot()).toMatchObject({ is_rated: false });
    await page.reload();
    await expect(page.locator(".stakes")).toHaveText(label);
  });
}

test("an evaluation bar that was left on does not make a game in progress unrated", async ({
  page,
  game,
}) => {
  await game.visit();
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  const rated = new URL(page.url()).pathname;
  await game.visit();
  await game.pressButtons("Evaluation", "Yes, show");
  await page.reload();
  await expect(page.getByRole("meter")).toBeVisible();
  await expect(page.getByText("this game will be unrated")).toBeVisible();
  await game.visit(rated);
  await expect(page.locator(".stakes")).toHaveText("Rated");
  await expect(page.getByRole("meter")).toBeHidden();
});

test("undo in a finished game keeps its result, and says so", async ({ page, game, board }) => {
  await game.visit();
  await game.playAndResign();
  await game.pressButtons("Undo");
  await expect(page.getByText("The result stands")).toBeVisible();
  await expect(game.status).toContainText("Your turn");
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await expect(page.locator(".standing")).toContainText([/Resume|Lost/, /Resume|Lost/]);
  await expect(page.locator(".standing .tag")).toHaveText("Lost");
});

test("markup in a name stays text, and a player can claim a side of an imported game", async ({
  page,
  game,
  board,
  server,
}) => {
  await page.goto(`${server.url}/progress`);
  await expect(game.button("Save")).toBeEnabled();
  await page.getByLabel("Your name").fill(MARKUP);
  await game.pressButtons("Save");
  await expect(page.getByRole("status")).toHaveText("Saved");
  await game.visit();
  await expect(overview(page).getByRole("heading")).toHaveText(`Welcome back, ${MARKUP}`);
  await game.playAndResign();
  await board.press(page.getByRole("link", { name: "Review game" }));
  await expect(page).toHaveURL(/analysis/);
  await expect(game.player("white")).toContainText(MARKUP);

  await game.visit(`/game/${await server.import('[White "Di"]\n[Black "Cole, A."]\n1. e4 c5 0-1')}`);
  await game.pressButtons("I am Cole, A.");
  await expect(game.button("I am Cole, A.")).toHaveAttribute("aria-pressed", "true");
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await expect(page.getByRole("listitem").filter({ hasText: "Cole" }).locator(".tag")).toHaveText("Won");
});

test.describe(() => {
  test.use({ flags: ["--share"] });

  test("a guest carries their progress to a browser that had its own", async ({
    page,
    game,
    newVisitor,
    server,
  }) => {
    await game.visit();
    await game.playAndResign();
    await page.getByRole("link", { name: "Progress" }).click();
    await game.pressButtons("Show my private link");
    await expect(page.getByLabel("Your private link")).toHaveValue(/guest/);
    const path = new URL(await page.getByLabel("Your private link").inputValue()).pathname;

    const other = await newVisitor();
    await other.visit();
    await other.play("d2d4");
    await expect(other.moves).toHaveCount(2);
    await other.page.goto(server.url + path);
    await expect(other.page.getByRole("region", { name: "Rating" })).toContainText("0 rated games");
    await other.pressButtons("Keep them apart");
    await expect(other.page.getByRole("region", { name: "Rating" })).toContainText("1 rated game");
  });
});

test("an empty library invites a game or an import @both-sizes", async ({ page, game, board }) => {
  await game.visit();
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await expect(page.getByRole("link", { name: "Start your first game" })).toBeInViewport();
  await expectNoViolations(page);
  await game.pressButtons("Import a PGN file");
  await expect(page.getByRole("dialog")).toContainText("Import games");
});
