import { readFile, writeFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import type { GamePage } from "../support/game";

const MARKUP = `</script><img src=x onerror=alert(1)> "q" 'r' &amp;`;
const ESCAPED = MARKUP.replaceAll('"', '\\"');

function cards(page: Page): Locator {
  return page.locator(".games").getByRole("listitem");
}

function sampleGames(count: number): string {
  return Array.from({ length: count }, (_, n) => `[White "Player ${n}"]\n1. e4 e5 *\n\n`).join("");
}

async function paste(game: GamePage, text: string, summary: string): Promise<void> {
  await game.page.getByLabel("Paste").fill(text);
  await game.pressButtons("Import");
  await expect(game.page.getByRole("dialog")).toContainText(summary);
  await expect(game.button("Cancel import")).toBeHidden();
}

/** Reaches the library from a hydrated page, so that it is ready for clicks. */
async function openLibrary(game: GamePage): Promise<void> {
  await game.visit();
  await game.page.getByRole("link", { name: "Games", exact: true }).click();
}

async function download(page: Page, link: Locator): Promise<string> {
  const started = page.waitForEvent("download");
  await link.click();
  return readFile(await (await started).path(), "utf8");
}

test("games are listed, filtered, resumed and deleted @both-sizes", async ({ page, game, server }) => {
  await server.call("new_game", { variant: "chess", white: "human", black: { level: 2 } });
  await game.open();
  await game.play("e2d2r");
  await game.expectMoves("exd2=R");
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await expect(cards(page)).toHaveCount(2);
  await expectNoViolations(page);

  await page.getByRole("searchbox").pressSequentially("recruit");
  await expect(cards(page)).toHaveText([/Recruit \(level 2\)/]);
  await page.getByRole("searchbox").clear();
  await page.getByRole("combobox", { name: "Variant" }).selectOption("sacrifice");
  await expect(cards(page)).toHaveText([/Sacrifice chess/]);
  await cards(page).getByRole("link", { name: "Resume" }).click();
  await game.waitUntilHydrated();
  await game.play("e7e5");
  await game.expectMoves("exd2=R e5");

  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Variant" })).toHaveValue("sacrifice");
  await game.pressButtons("Delete", "Yes, delete");
  await expect(page.getByText("No games match.")).toBeVisible();
});

test("pasted names and comments full of markup stay text on every page and in PGN @both-sizes", async ({
  page,
  game,
}) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  await page
    .getByLabel("Paste")
    .fill(`[Event "${ESCAPED}"]\n[White "${ESCAPED}"]\n\n1. e4 {${MARKUP}} (1. d4) e5 1-0`);
  await game.pressButtons("Import");
  await expect(page.getByRole("dialog")).toContainText("1 game imported");
  await expect(game.button("Cancel import")).toBeHidden();
  await game.pressButtons("Close");
  await expect(cards(page)).toContainText(MARKUP);
  await page.reload();
  await expect(cards(page)).toContainText(MARKUP);
  const all = await download(page, page.getByRole("link", { name: "Download all as PGN" }));
  expect(all).toContain(`[White "${ESCAPED}"]`);
  expect(all).toContain(`1. e4 {${MARKUP}} (1. d4) 1... e5 1-0`);

  await page.goto(
    new URL((await cards(page).getByRole("link").first().getAttribute("href"))!, page.url()).href,
  );
  await game.waitUntilHydrated();
  await expect(game.player("white")).toContainText(MARKUP);
  await expect(page.locator(".remark")).toHaveText(`${MARKUP} (1. d4)`);
  await page.getByText("About this game").click();
  await expect(page.getByRole("definition").first()).toHaveText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
  await expectNoViolations(page);

  await game.pressButtons("Next move", "Share and export");
  await expect(page.getByLabel("This position as FEN")).toHaveValue(
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
  );
  expect(await download(page, page.getByRole("link", { name: "Download PGN" }))).toBe(all);
});

test("a file in another encoding is imported, and its bad game is named @both-sizes", async ({
  page,
  game,
}) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  const text = `\ufeff[White "Réti"]\r\n1. Nf3 *\r\n\r\n[White "B"]\r\n1. Nf4 *\r\n`;
  await page
    .getByLabel("choose files")
    .setInputFiles({ name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") });
  await expect(page.getByRole("dialog")).toContainText(
    /club.pgn: 1 game imported, 1 refused.*Game 2, line 5: illegal move 1. Nf4/s,
  );
  await expectNoViolations(page);
  await game.pressButtons("Close");
  await expect(cards(page)).toHaveText([/Réti/]);
});

test("an import can be cancelled, and the owner can download a backup", async ({ page, game }) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  // Playwright is slow to pass a large buffer to the browser, so the games go through a file.
  const path = test.info().outputPath("many.pgn");
  await writeFile(path, sampleGames(500_000));
  await page.getByLabel("Or choose files").setInputFiles(path);
  await expect(page.getByRole("dialog")).toContainText(/many.pgn: \d+ games imported/);
  await game.pressButtons("Cancel import");
  await expect(page.getByRole("dialog")).toContainText(/many.pgn: \d+ games imported, then cancelled/);
  // The dialog's buttons move until the import has wound down, so it is closed by a key.
  await expect(page.locator(".imports")).toContainText("then cancelled");
  await game.button("Close").press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await download(page, page.getByRole("link", { name: "Download a backup" }))).toMatch(
    /^SQLite format 3/,
  );
});

test("pasting a corrected PGN again stores no game twice, and one import is undone @both-sizes", async ({
  page,
  game,
}) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  await paste(game, `${sampleGames(2)}1. e5 *`, "2 games imported, 1 refused");
  await paste(game, `${sampleGames(2)}1. d4 *`, "1 game imported, 2 skipped");
  await game.pressButtons("Close");
  await expect(cards(page)).toHaveCount(3);
  await page.getByText("Recent imports").click();
  await expectNoViolations(page);
  await page.getByRole("button", { name: "Undo import" }).first().click();
  await game.pressButtons("Yes, delete");
  await expect(cards(page)).toHaveCount(2);
  await expect(page.getByText("1 game deleted.")).toBeVisible();
});

test("games are sorted, and selected to download or delete @both-sizes", async ({ page, game }) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  await paste(game, sampleGames(25), "25 games imported");
  await game.pressButtons("Close");
  await page.getByRole("combobox", { name: "Order" }).selectOption("players");
  await expect(cards(page).first()).toContainText("Player 0");

  await page.getByRole("link", { name: "Next" }).click();
  await expect(cards(page)).toHaveCount(1);
  await game.pressButtons("Delete");
  await expect(page.getByText(/Delete Player 9 .* permanently/)).toBeVisible();
  await game.pressButtons("Yes, delete");
  await expect(cards(page)).toHaveCount(24);

  const selected = page.getByRole("group", { name: "Selected games" });
  for (const place of [0, 1]) await cards(page).nth(place).getByRole("checkbox").check();
  await expect(selected).toBeInViewport({ ratio: 1 });
  await expectNoViolations(page);
  const two = await download(page, selected.getByRole("link", { name: "Download" }));
  expect(two.match(/Player \d+/g)).toEqual(["Player 0", "Player 1"]);
  await game.pressButtons("Select all");
  await selected.getByRole("button", { name: "Delete" }).click();
  await game.pressButtons("Yes, delete");
  await expect(page.getByText("24 games deleted.")).toBeVisible();
  await expect(cards(page)).toHaveCount(0);
});

test("a search that contains a percent sign survives a reload", async ({ page, game }) => {
  await openLibrary(game);
  await game.pressButtons("Import games");
  await paste(game, `[White "x%41"]\n1. e4 *\n\n[White "xA"]\n1. d4 *`, "2 games imported");
  await game.pressButtons("Close");
  await page.getByRole("searchbox").fill("x%41");
  await expect(cards(page)).toHaveText([/x%41/]);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("x%41");
  await expect(cards(page)).toHaveText([/x%41/]);
});

test("files go on being imported after the page is left for another", async ({ page, game, server }) => {
  await openLibrary(game);
  const hasLeft = page.waitForURL(/puzzle/);
  await page.route("**/api/import?*", (route) => hasLeft.then(() => route.continue()));
  await game.pressButtons("Import games");
  const file = (move: string) => ({
    name: `${move}.pgn`,
    mimeType: "text/plain",
    buffer: Buffer.from(`1. ${move} *`),
  });
  await page.getByLabel("Or choose files").setInputFiles(["c4", "d4", "e4"].map(file));
  await game.pressButtons("Close");
  await page.getByRole("link", { name: "Puzzles", exact: true }).click();
  await hasLeft;
  await expect.poll(() => server.call("games", { filter: { kind: "imported" } })).toMatchObject({ total: 3 });
});

test("the table shows the players' ratings, and stays chosen @both-sizes", async ({ page, game, server }) => {
  await server.import('[White "Ann"]\n[Black "Bob"]\n[WhiteElo "1850"]\n[BlackElo "?"]\n\n1. e4 e5 1-0');
  await game.visit("/analysis");
  await game.playInTurn("d2d4");
  await game.pressButtons("Save");
  await expect(game.button("Saved")).toBeVisible();
  await page.getByRole("link", { name: "Games" }).click();
  await expect(page.locator(".game").first()).toContainText(/^Untitled analysis/);
  await page.getByRole("radio", { name: "Table" }).check();
  await page.reload();
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["Untitled analysis", "Ann 1850Bob"]);
});
