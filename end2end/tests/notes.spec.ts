import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures";
import type { GamePage } from "../support/game";
import type { Server } from "../support/server";

function comment(page: Page) {
  return page.getByRole("textbox", { name: "Comment", exact: true });
}

async function openPgn(game: GamePage, pgn: string): Promise<void> {
  await game.visit("/analysis");
  await game.pressButtons("Open");
  await game.page.getByLabel("A FEN or a PGN").fill(pgn);
  await game.pressButtons("Analyse");
  await expect(game.moves.first()).toBeVisible();
}

async function download(server: Server, id: string): Promise<string> {
  return (await (await fetch(`${server.url}/game/${id}/pgn`)).text()).replace(/\s+/g, " ");
}

test("notes are saved with the game, and leave its review, its moves and its result alone @both-sizes", async ({
  page,
  game,
  board,
  server,
}) => {
  const { id } = await server.call("new_game", { variant: "chess", white: "human", black: "human" });
  for (const [ply, code] of ["e2e4", "e7e5", "g1f3", "d8h4", "f3h4"].entries())
    await server.call("play", { id, ply, code });
  await server.call("resign", { id, color: "black" });
  await game.visit(`/analysis/${id}?review=1&side=black&ply=5`);
  await expect(game.button("Try again as Black")).toBeVisible();
  await page.getByRole("radio", { name: "Moves" }).check();
  await comment(page).fill("wins [%50 of games] often");
  await game.playInTurn("g8f6");

  await page.getByRole("radio", { name: "Review" }).check();
  await game.pressButtons("Save");
  await expect(game.button("Saved")).toBeVisible();
  await game.pressButtons("Try again as Black");
  await game.typeMove("Nc6");
  await expect(game.status).toContainText("Nc6 is a good move");
  expect(await download(server, id)).toMatch(
    /Qh4 \$4 .*\{Blunder.* 3\. Nxh4 \{\[%eval [\d.]+\] wins \[%50 of games\] often\} \(3\. Nxh4 Nf6\) 1-0/,
  );

  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await board.press(page.getByRole("link", { name: "With your notes" }));
  await game.pressButtons("Latest move");
  await expect(comment(page)).toHaveValue("wins [%50 of games] often");
  expect((await server.call<{ total: number }>("games", {})).total).toBe(1);
});

test("a move that already has an annotation mark still gets its verdict and a better line", async ({
  page,
  game,
  server,
}) => {
  const items = "e4 e5 Bc4 Nc6 Qh5 Nf6".split(" ").map((move) => ({ move }));
  const text = { variant: "chess", result: "1-0", items: [...items, { glyph: 1 }, { move: "Qxf7#" }] };
  await game.visit(`/analysis/${(await server.call("save_study", { text })).id}?review=1`);
  await expect(page.getByRole("row", { name: "Accuracy" })).toBeVisible();
  await page.getByRole("radio", { name: "Moves" }).check();
  await expect(page.getByRole("group", { name: "Moves" })).toContainText(
    /Nf6!Blunder\. This ignores the threat of checkmate by 4\.\sQxf7#\..*\.3…\s\w+/,
  );
  await expect(game.button("Saved")).toBeVisible();
});

test("a comment before a variation is edited, follows its move, and is there after a reload", async ({
  page,
  game,
}) => {
  await openPgn(game, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 ({Better is} 3... g6) *");
  await game.pressButtons("3… g6");
  await page.getByRole("textbox", { name: "Comment before the move" }).fill("Far better");
  await game.pressButtons("Promote");
  await page.reload();
  await expect(comment(page)).toHaveValue("Far better");
  await comment(page).press("End");
  await comment(page).pressSequentially("!");
  await game.pressButtons("Export");
  await expect(page.getByLabel("All moves and notes as PGN")).toHaveValue(
    /3\. Qh5 g6 \{Far better!\} \(3\.\.\. Nf6\)/,
  );
});

test("unsaved work is found by the Analysis link, until it is named and saved", async ({
  page,
  game,
  board,
}) => {
  await openPgn(game, "1. d4 d5 *");
  await comment(page).fill("mine");
  await board.press(page.getByRole("link", { name: "Puzzles", exact: true }));
  await expect(game.button("Hint")).toBeVisible();
  await board.press(page.getByRole("link", { name: "Analysis", exact: true }));
  await expect(page.locator(".remark")).toHaveText("mine");

  await page.getByRole("textbox", { name: "Name" }).fill("Queen's pawn <ideas>");
  await game.pressButtons("Save");
  await expect(game.button("Saved")).toBeVisible();
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await expect(page.locator(".game")).toContainText("Queen's pawn <ideas>");
});
