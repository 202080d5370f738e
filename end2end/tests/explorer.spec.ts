import type { Locator, Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { Board } from "../support/board";
import { expect, test } from "../support/fixtures";

const GAMES = `[Variant "Standard"]
[White "<b>Ann</b>"]
[Black "Bo"]

1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 1-0

[Variant "Standard"]
[White "Cy"]
[Black "Di"]

1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. Qc2 0-1
`;

function explorer(page: Page): { panel: Locator; rows: Locator; play: (move: string) => Promise<void> } {
  const panel = page.getByRole("group", { name: "Explorer" });
  const rows = panel.getByRole("list", { name: "Moves" }).getByRole("button");
  const play = async (move: string) => {
    const before = (await page.locator(".board").getAttribute("data-fen")) ?? "";
    await expect(panel).toHaveAttribute("aria-busy", "false");
    await rows.filter({ has: page.getByText(move, { exact: true }) }).click();
    await expect(page.locator(".board")).not.toHaveAttribute("data-fen", before);
  };
  return { panel, rows, play };
}

test("the theory is followed by clicking, names the opening, and says where it ends @both-sizes", async ({
  page,
  game,
}) => {
  await game.visit("/analysis");
  await page.getByRole("radio", { name: "Explorer" }).check();
  const { panel, rows, play } = explorer(page);
  await expect(rows).toHaveCount(48);
  await play("gxh2=R");
  await expect(panel.getByRole("heading")).toHaveText("King's Spear");
  await expectNoViolations(page);
  await page.getByRole("radio", { name: "Moves" }).check();
  await expect(game.moves).toHaveText(["gxh2=R"]);

  await game.visit("/analysis?moves=dxe2=R,cxd7=R&explore");
  await expect(rows.filter({ hasText: /^Nf3/ })).toHaveText(/#-1\s*Trap\s*2…\sRxd1#/);
  await game.visit("/analysis?moves=a3,h6,Ra2,Rh7,Ra1&explore");
  await expect(panel).toContainText("This position is out of book.");
});

test("the library shows results and transposed games, and opens one at the position @both-sizes", async ({
  page,
  game,
  board,
  server,
}) => {
  await page.request.post(`${server.url}/api/import`, { data: GAMES });
  await expect(async () => {
    await page.goto(`${server.url}/games?text=nimzo`);
    await expect(page.locator(".game .opening")).toHaveCount(2, { timeout: 500 });
  }).toPass();

  await game.visit("/analysis?variant=chess&explore");
  const { panel, rows, play } = explorer(page);
  await expect(rows.getByRole("img").last()).toHaveAccessibleName("White won 1, drawn 0, Black won 0");
  for (const move of ["d4", "Nf6", "c4", "e6", "Nc3", "Bb4"]) await play(move);
  await expect(panel.getByRole("heading")).toHaveText(["E20 Nimzo-Indian Defence", /^2 games reached/]);
  await expect(panel.getByRole("link")).toHaveText([/Cy – Di/, /<b>Ann<\/b> – Bo/]);
  await expectNoViolations(page);

  await panel.getByRole("link").first().click();
  await expect(page.locator(".player").first()).toHaveText("Di");
  await board.expectPosition("rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 1 4");
});

test("a game shows its opening while it is played", async ({ page, game }) => {
  await game.visit();
  await game.playInTurn("b2a2r");
  await expect(page.locator(".opening")).toContainText("Queen's Spear");
});

test("the guide's boards step through their lines and open in analysis @both-sizes", async ({
  page,
  game,
  board,
  hasTouch,
}) => {
  await game.visit("/learn/sacrifice");
  await board.press(page.getByRole("link", { name: "Principles, openings and traps" }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("How to play sacrifice chess well");
  await expectNoViolations(page);

  const card = page.getByRole("article").filter({ hasText: "Mate in two moves" });
  const mate = "rnbqkbnr/pp2pppp/8/8/8/5N2/PPP1RPPP/RNBrKB1R w KQkq - 0 3";
  await board.press(card.getByRole("button", { name: "Next move" }));
  await new Board(card.locator(".board"), hasTouch).expectPosition(mate);
  await board.press(card.getByRole("link", { name: "Open in analysis" }));
  await expect(page.getByRole("group", { name: "Explorer" })).toBeVisible();
  await board.expectPosition(mate);
});
