import type { Locator, Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";

const BISHOP_MATES = "8/pp6/8/8/8/6k1/5b2/7K b - - 0 1";

function lines(page: Page): Locator {
  return page.getByRole("list", { name: "The engine's lines" }).getByRole("listitem");
}

async function openTerms(page: Page): Promise<void> {
  await page.getByRole("radio", { name: "Why?" }).check();
  await page.getByText("The evaluation, factor by factor").click();
}

test("variations are made, promoted, commented, deleted, saved and exported @journey @both-sizes", async ({
  page,
  game,
}) => {
  await game.visit("/analysis");
  await game.playInTurn("e2e4 e7e5 g1f3");
  await game.pressButtons("Previous move", "Previous move");
  await game.playInTurn("e7d7r d2d4");
  await expect(game.moves).toHaveText(["e4", "e5", "1… exd7=R", "2. d4", "Nf3"]);
  await game.pressButtons("Promote");
  await expect(game.moves).toHaveText(["e4", "exd7=R", "1… e5", "2. Nf3", "d4"]);
  await page.getByRole("textbox", { name: "Comment" }).pressSequentially('<b>a "b"</b>');
  await game.pressButtons("2. Nf3", "Delete");

  await page.reload();
  await expect(game.moves).toHaveText(["e4", "exd7=R", "1… e5", "d4"]);
  await expect(game.button("1… e5")).toHaveAttribute("aria-current");
  await page.getByRole("radio", { name: "Moves" }).click();
  await page.keyboard.press("ArrowLeft");
  await expect(game.moves.first()).toHaveAttribute("aria-current");
  await game.pressButtons("Save");
  await expect(game.button("Saved")).toBeVisible();
  await game.pressButtons("Export");
  await expect(page.getByLabel("All moves and notes as PGN")).toHaveValue(
    /1\. e4 exd7=R \(1\.\.\. e5\) 2\. d4 \{<b>a "b"<\/b>\} \*/,
  );
  await game.pressButtons("Close");

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await page.getByRole("main").getByRole("link", { name: "Analysis" }).click();
  await expect(page.locator(".remark")).toHaveText('<b>a "b"</b>');
  await expect(game.button("Saved")).toBeVisible();
});

test("the engine's lines stream in with the sacrifice drawn, can be clicked, and are explained @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.visit(`/analysis?fen=${encodeURIComponent(BISHOP_MATES)}`);
  await expect(lines(page).first()).toHaveText(/#-1\s*1…\saxb7=B#/);
  await expect(board.root.locator(".by-hint.sacrifice image")).toHaveAttribute("href", /black-bishop/);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
  await page.getByRole("combobox", { name: "Number of lines" }).selectOption("5");
  await expect(lines(page).getByRole("button").and(page.locator("[tabindex='0']"))).toHaveCount(5);

  await openTerms(page);
  await expect(page.getByRole("row", { name: "Sacrifices available" })).toContainText("Black has a pair.");
  await expectNoViolations(page);

  await lines(page).first().getByRole("button").first().click();
  await board.expectPosition("8/1b6/8/8/8/6k1/5b2/7K w - - 0 2");
  await expect(page.locator(".engine-head")).toContainText("Checkmate");
});

test("the Why? tab adds up to the engine's score, with the network's share as a line", async ({
  page,
  game,
}) => {
  await game.visit(`/analysis?fen=${encodeURIComponent("r3k3/pp3ppp/2n5/8/8/2N5/P1P2PPP/R3KB1R w - - 0 1")}`);
  await openTerms(page);
  await expect(page.getByRole("row", { name: "The network" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Looking ahead" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Material" })).toContainText("White is a rook and a bishop up");
  // The figures change while the search goes on, so they are all read at the same moment.
  const { headline, total, cells } = await page.evaluate(() => ({
    headline: document.querySelector(".engine-head b")?.textContent,
    total: document.querySelector(".why p b")?.textContent,
    cells: [...document.querySelectorAll(".why td")].map((cell) => Number(cell.textContent)),
  }));
  expect(total).toBe(headline);
  const lead = cells.reduce((sum, cell) => sum + cell, 0);
  // Each figure is rounded to a tenth, and the level terms have none.
  expect(Math.abs(lead - Number(total))).toBeLessThan(0.35);
  expect(Number(total)).toBeGreaterThan(1);
});

test("the Why? tab gives the network no credit against a bare king", async ({ page, game }) => {
  await game.visit(`/analysis?fen=${encodeURIComponent("8/8/8/4k3/8/8/8/1N2K1N1 w - - 0 1")}`);
  await openTerms(page);
  await expect(page.getByRole("row", { name: "The ending" })).toContainText("favours Black");
  await expect(page.getByRole("row", { name: "The network" })).toHaveCount(0);
});

for (const [fen, result] of [
  ["7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "The game is drawn"],
  ["R5k1/8/6K1/8/8/8/8/8 b - - 0 1", "White has won"],
  ["r7/1p1p1p2/8/8/8/6k1/8/6K1 b - - 0 1", "Black wins in 1"],
] as const) {
  test(`the table of terms begins with the result: ${result}`, async ({ page, game }) => {
    await game.visit(`/analysis?fen=${encodeURIComponent(fen)}`);
    await openTerms(page);
    await expect(page.getByRole("group", { name: "Why" })).toContainText(
      `${result}, which outweighs the factors below`,
    );
  });
}

test("the analysis follows a move, and stops when the engine is switched off or the page is left", async ({
  page,
  game,
}) => {
  const asked: unknown[] = [];
  let isClosed = false;
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) =>
      asked.push((JSON.parse(payload as string) as { analyse: unknown }).analyse),
    );
    socket.on("close", () => (isClosed = true));
  });
  await game.visit("/analysis");
  await game.play("e2e4");
  await expect.poll(() => asked.at(-1)).toMatchObject({ moves: ["e2e4"] });
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await expect.poll(() => asked.at(-1)).toBeNull();
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await expect.poll(() => isClosed).toBe(true);
});

test.describe("with input that the server refuses", () => {
  test.use({ expectedErrors: /status of 400/ });

  test("a PGN and a FEN are opened, and a bad one is explained", async ({ page, game, board }) => {
    const open = async (text: string): Promise<void> => {
      await page.getByLabel("A FEN or a PGN").fill(text);
      await game.pressButtons("Analyse");
    };
    await game.visit("/analysis");
    await game.pressButtons("Open");
    await open("1. e4 e4");
    await expect(page.getByRole("dialog")).toContainText("illegal move 1... e4");
    await open("1. d4 {solid} (1. c4) d5 *");
    await expect(game.moves).toHaveText(["d4", "1. c4", "d5"]);
    await game.pressButtons("Open");
    await open(BISHOP_MATES);
    await board.expectPosition(BISHOP_MATES);
    await game.pressButtons("Export");
    const link = page.getByLabel("A link to this position");
    await expect(link).toHaveValue(/fen=/);
    await page.goto(await link.inputValue());
    await board.expectPosition(BISHOP_MATES);
  });

  test("the editor names what is wrong, and a valid position is played on against the engine @both-sizes", async ({
    page,
    game,
    board,
  }) => {
    await game.visit("/editor");
    await board.pressSquares("e2", "e5");
    await board.expectPosition(
      START_FEN.replace("8/8/PPPPPPPP", "8/8/PPPP1PPP").replace("8/8/8/8", "8/4P3/8/8"),
    );
    await game.pressButtons("Clear", "White king");
    await board.pressSquares("e1");
    await expect(game.status).toContainText("Black has no king");
    await expect(game.button("Play from here")).toBeDisabled();
    await game.pressButtons("Black king");
    await board.pressSquares("e8");
    await game.pressButtons("White pawn");
    await board.pressSquares("a2", "b2", "c8");
    await expect(game.status).toContainText("there is a pawn on c8");
    await board.pressSquares("c8");
    await expect(game.status).toHaveText("The position is valid.");
    await expectNoViolations(page);

    await game.pressButtons("Play from here", "Start game");
    await expect(page).toHaveURL(/\/game\//);
    await game.play("a2b2r");
    await expect(game.moves).toHaveCount(2);
  });
});

test("a piece is dragged from the editor's palette", async ({ game, board }) => {
  await game.visit(`/editor?fen=${encodeURIComponent("4k3/8/8/8/8/8/8/4K3 w")}`);
  await game.button("Black queen").dragTo(board.square("d5"));
  await board.expectPosition("4k3/8/8/3q4/8/8/8/4K3 w - - 0 1");
});

test("the Why? tab begins with the threat, and follows the board @both-sizes", async ({ page, game }) => {
  await game.visit("/analysis?variant=chess&moves=e4,e5,Bc4,Nc6,Qh5");
  await page.getByRole("radio", { name: "Why?" }).check();
  const first = page.getByRole("group", { name: "Why" }).getByRole("listitem").first();
  await expect(first).toHaveText(/White threatens checkmate by 4\.\sQxf7#/);
  await expectNoViolations(page);
  await game.playInTurn("g8f6");
  await expect(first).toHaveText(/White has checkmate/);
});

test("an ending shows its exact result and the distance to mate @both-sizes", async ({ page, game }) => {
  await game.visit(`/analysis?fen=${encodeURIComponent("8/8/3k4/8/8/2PK4/8/8 w")}`);
  const headline = page.locator(".engine-head b");
  await expect(headline).toHaveText(/^Win, mate in \d+$/);
  await expect(lines(page).first()).toContainText(/^Win in \d+/);
  await expect(page.getByLabel("Number of lines")).toBeInViewport({ ratio: 1 });
  await game.playInTurn("d3c2");
  await expect(headline).toHaveText("Draw");
});
