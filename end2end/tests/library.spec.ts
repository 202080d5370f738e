import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import type { Game } from "../support/game";

const MARKUP = `</script><img src=x onerror=alert(1)> "q" 'r' &amp;`;
const ESCAPED = MARKUP.replaceAll('"', '\\"');

function cards(page: Page): Locator {
  return page.locator(".games").getByRole("listitem");
}

/** Reaches the library from a hydrated page, so that it is ready for clicks. */
async function openLibrary(game: Game): Promise<void> {
  await game.visit();
  await game.page.getByRole("link", { name: "Games", exact: true }).click();
}

async function download(page: Page, link: Locator): Promise<string> {
  const started = page.waitForEvent("download");
  await link.click();
  return readFile(await (await started).path(), "utf8");
}

test("games are listed, filtered, resumed and deleted", async ({ page, game, server }) => {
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
  await page.getByRole("combobox", { name: "Rules" }).selectOption("sacrifice");
  await expect(cards(page)).toHaveText([/Sacrifice chess/]);
  await cards(page).getByRole("link", { name: "Resume" }).click();
  await game.ready();
  await game.play("e7e5");
  await game.expectMoves("exd2=R e5");

  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Rules" })).toHaveValue("sacrifice");
  await game.use("Delete", "Yes, delete");
  await expect(page.getByText("No game matches.")).toBeVisible();
});

test("pasted names and comments full of markup stay text on every page and in PGN", async ({
  page,
  game,
}) => {
  await openLibrary(game);
  await game.use("Import games");
  await page
    .getByLabel("Paste")
    .fill(`[Event "${ESCAPED}"]\n[White "${ESCAPED}"]\n\n1. e4 {${MARKUP}} (1. d4) e5 1-0`);
  await game.use("Import");
  await expect(page.getByRole("dialog")).toContainText("1 game imported");
  await game.use("Close");
  await expect(cards(page)).toContainText(MARKUP);
  await page.reload();
  await expect(cards(page)).toContainText(MARKUP);
  const all = await download(page, page.getByRole("link", { name: "Download all as PGN" }));
  expect(all).toContain(`[White "${ESCAPED}"]`);
  expect(all).toContain(`1. e4 {${MARKUP}} (1. d4) 1... e5 1-0`);

  await page.goto(
    new URL((await cards(page).getByRole("link").first().getAttribute("href"))!, page.url()).href,
  );
  await game.ready();
  await expect(game.player("white")).toContainText(MARKUP);
  await expect(page.locator(".remark")).toHaveText(`${MARKUP} (1. d4)`);
  await page.getByText("About this game").click();
  await expect(page.getByRole("definition").first()).toHaveText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
  await expectNoViolations(page);

  await game.use("Next move", "Share and export");
  await expect(page.getByLabel("This position as FEN")).toHaveValue(
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
  );
  expect(await download(page, page.getByRole("link", { name: "Download PGN" }))).toBe(all);
});

test("a file in another encoding is imported, and its bad game is named", async ({ page, game }) => {
  await openLibrary(game);
  await game.use("Import games");
  const text = `\ufeff[White "Réti"]\r\n1. Nf3 *\r\n\r\n[White "B"]\r\n1. Nf4 *\r\n`;
  await page
    .getByLabel("choose files")
    .setInputFiles({ name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") });
  await expect(page.getByRole("dialog")).toContainText(
    /club.pgn: 1 imported, 1 not.*Game 2, line 5: illegal move 1. Nf4/s,
  );
  await expectNoViolations(page);
  await game.use("Close");
  await expect(cards(page)).toHaveText([/Réti/]);
});

test("an import can be cancelled, and the owner can download a backup", async ({ page, game }) => {
  await openLibrary(game);
  await game.use("Import games");
  const buffer = Buffer.from("1. e4 e5 *\n".repeat(1_000_000));
  await page
    .getByLabel("Or choose files")
    .setInputFiles({ name: "many.pgn", mimeType: "text/plain", buffer });
  await expect(page.getByText(/many.pgn: \d+ games imported/)).toBeVisible();
  await game.use("Cancel import");
  await expect(page.getByText(/many.pgn: cancelled, with \d+ imported/)).toBeVisible();
  await game.use("Close");
  expect(await download(page, page.getByRole("link", { name: "Download a backup" }))).toMatch(
    /^SQLite format 3/,
  );
});
