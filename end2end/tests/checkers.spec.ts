import { expectNoViolations } from "../support/axe";
import { enterMove, expectPieces, isMultipleJump, square } from "../support/checkers";
import { SLOW_ENGINE, findGoodMove, waitForReply } from "../support/engine";
import { expect, test } from "../support/fixtures";
import type { GamePage } from "../support/game";
import type { Server, Snapshot } from "../support/server";

const variant = "checkers";
/** Black's man on 10 has two paths to 26, and one of them can turn off to 28 instead. */
const FORK = "B:W14,15,22,23,24:B4,10";

/** A whole game from the usual start. */
const GAME = (
  "9-14 24-20 10-15 22-18 15x22 26x17x10 7x14 20-16 12x19x26 30x23 6-10 21-17 14x21x30 28-24 5-9 " +
  "24-20 9-14 27-24 10-15 32-27 2-7 23-18 14x23x32 29-25 30x21 31-27 32x23 24-19 23x16"
).split(" ");

async function expectMoveList(game: GamePage, codes: string[]): Promise<void> {
  await expect(game.moves).toHaveText(codes);
}

function hasJumpAndCrown({ history }: Snapshot): boolean {
  const blacks = history.filter((_, ply) => ply % 2 === 0);
  return blacks.some(isMultipleJump) && blacks.some((move) => move.becomes);
}

/** Plays a whole game on the board, as Black against level 0, and returns its last snapshot. */
async function playWholeGame(game: GamePage, server: Server, firstMove: string): Promise<Snapshot> {
  await game.open({ variant, white: { level: 0 } });
  let snapshot = await game.serverSnapshot();
  while (snapshot.outcome === "ongoing") {
    await expect(game.moves).toHaveCount(snapshot.ply);
    await enterMove(game, snapshot.ply === 0 ? firstMove : await findGoodMove(server, snapshot));
    snapshot = await waitForReply(server, snapshot);
  }
  return snapshot;
}

/**
 * Plays whole games until Black makes both a multiple jump and a crowning in one, as it nearly always does.
 * The seeded engine would repeat a game, so each game has a different first move.
 */
async function playUntilJumpAndCrown(game: GamePage, server: Server): Promise<Snapshot> {
  for (const firstMove of ["11-15", "9-14", "10-15", "11-16", "10-14", "12-16", "9-13"]) {
    const ending = await playWholeGame(game, server, firstMove);
    if (hasJumpAndCrown(ending)) return ending;
  }
  throw new Error("No game had both a multiple jump and a crowning.");
}

test("the front page offers sacrifice chess, and the New game dialog starts checkers @both-sizes", async ({
  game,
  page,
}) => {
  await game.visit();
  await expect(game.status).toContainText("Sacrifice chess");
  await game.pressButtons("New game");
  await game.board.press(page.getByRole("radio", { name: "Checkers" }));
  await game.pressButtons("Start game");
  await expect(game.status).toHaveText("Black to moveYour turn · Checkers");
  await expectPieces(game, "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12");
  await game.pressButtons("Evaluation", "Yes, show");
  await expect(page.getByRole("meter")).toBeVisible();
  await expectNoViolations(page);
});

test("a whole game against the engine, with a multiple jump and a crowning @journey", async ({
  game,
  server,
}) => {
  test.slow();
  const ending = await playUntilJumpAndCrown(game, server);
  await expect(game.status).toContainText("Black wins");
  await expectPieces(game, ending.fen);
  await expect(game.page.getByRole("link", { name: "Review game" })).toBeVisible();
});

test("a whole game between two browsers, on the clock", async ({ game, page, newVisitor }) => {
  test.slow();
  await game.visit("/checkers");
  await game.pressButtons("New game");
  await game.board.press(page.getByRole("radio", { name: "A friend, by link" }));
  await page.getByRole("combobox", { name: "Clock" }).selectOption("10+0");
  await game.pressButtons("Start game");
  await expect(game.status).toContainText("Waiting for your friend");
  const friend = await newVisitor();
  await friend.visit(new URL(page.url()).pathname);
  await expect(friend.page.getByText("Checkers · 10+0 · you play White")).toBeVisible();
  await friend.pressButtons("Accept and play");
  await expect(game.status).toContainText("Black to move");

  for (const [ply, code] of GAME.entries()) {
    const mover = [game, friend][ply % 2];
    await expect(mover.moves).toHaveCount(ply);
    await enterMove(mover, code);
  }
  for (const side of [game, friend]) {
    await expectMoveList(side, GAME);
    await expect(side.status).toContainText("Black wins");
    await expectPieces(side, (await side.serverSnapshot()).fen);
  }
  expect(hasJumpAndCrown(await game.serverSnapshot())).toBe(true);
});

test.describe(() => {
  test.use({ expectedErrors: /status of 400/ });

  test("pieces that must capture are marked, and any other move is refused with the reason", async ({
    game,
    board,
  }) => {
    await game.open({ variant, fen: FORK });
    await board.expectMarked("compelled", [square(10)]);
    await enterMove(game, "4-8");
    await expect(game.notices).toContainText("Capture is compulsory");
    await game.typeMove("4-8");
    await expect(game.notices).toContainText("capture is compulsory, so play");
    await game.typeMove("10x19");
    await expect(game.notices).toContainText("a jump must be completed");
    await expectPieces(game, FORK);
  });
});

test("a jump is entered hop by hop, or by a last square that only one path reaches @both-sizes", async ({
  game,
  board,
  page,
}) => {
  await game.open({ variant, fen: FORK });
  await enterMove(game, "10x26");
  await expect(game.notices).toContainText("one hop at a time");
  await board.expectMarked("finish", [square(28)]);
  await board.pressSquares(square(19));
  await expectPieces(game, "B:W14,22,23,24:B4,19");
  await board.expectMarked("destination", [square(26), square(28)]);
  await expect(game.status).toContainText("Keep jumping");
  await game.pressButtons("Flip board");
  await expectPieces(game, "B:W14,22,23,24:B4,19");
  await page.keyboard.press("Escape");
  await expectPieces(game, FORK);
  await board.pressSquares(...[10, 19, 19, 1].map(square));
  await expectPieces(game, "B:W14,22,23,24:B4,19");
  await board.pressSquares(square(10));
  await expectPieces(game, FORK);

  await board.drag(square(10), square(17));
  await expectPieces(game, "B:W15,22,23,24:B4,17");
  await board.drag(square(17), square(26));
  await expectMoveList(game, ["10x17x26"]);
  await expectPieces(game, "W:W15,23,24:B4,26");

  await game.open({ variant, fen: FORK });
  await enterMove(game, "10x28");
  await expectMoveList(game, ["10x19x28"]);
});

test("a king jumps in a circle @both-sizes", async ({ game }) => {
  await game.open({ variant, fen: "B:W14,15,22,23,32:BK10" });
  await enterMove(game, "10x19x10");
  await expectPieces(game, "B:W14,15,22,23,32:BK10");
  await enterMove(game, "10x19x26x17x10");
  await expectMoveList(game, ["10x19x26x17x10"]);
  await expectPieces(game, "W:W32:BK10");
});

test("the opponent's multiple jump lands on each square in turn, and is spoken", async ({
  game,
  page,
  server,
}) => {
  await game.open({ variant, fen: "B:W7,15,23,29:B2,4" });
  const landings = await game.board.token(square(2)).evaluateHandle((token) => {
    const seen: string[] = [];
    const note = (): number => seen.push(token.dataset.on!);
    new MutationObserver(note).observe(token, { attributeFilter: ["data-on"] });
    return seen;
  });
  await server.call("play", { id: (await game.serverSnapshot()).id, ply: 0, code: "2x11x18x27" });
  await expect
    .poll(async () => [...new Set(await landings.jsonValue())].slice(-3))
    .toEqual([11, 18, 27].map(square));
  await expect(page.getByRole("log")).toHaveText(
    "Black man 2 jumps over 7 to 11, over 15 to 18, over 23 to 27.",
  );
});

test("the keyboard makes a jump, and squares are named by number", async ({ game, board, page }) => {
  await game.open({ variant, fen: "B:W7,15,29:B2,4" });
  await expect(board.square(square(2))).toHaveAccessibleName("2, black man, must capture");
  await board.square(square(2)).focus();
  const keys = "Enter ArrowUp ArrowUp ArrowLeft ArrowLeft Enter ArrowUp ArrowUp ArrowRight ArrowRight Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expectMoveList(game, ["2x11x18"]);
});

test("hints, premoves and undo work in checkers", async ({ game, board }) => {
  await game.open({ variant, fen: "W:W19,23,26,27:B4,10,11,12" });
  await game.pressButtons("Hint");
  await expect(game.status).toContainText("Hint: 19-15");

  await game.open({ variant, white: SLOW_ENGINE });
  await enterMove(game, "11-15");
  await expect(board.root).toHaveClass(/premoving/);
  await enterMove(game, "8-11");
  await board.expectMarked("premove", [square(8), square(11)]);
  await game.pressButtons("Undo");
  await expectMoveList(game, []);
});

test("a premove of a jump's first hop plays the whole jump", async ({ game, board, page, newVisitor }) => {
  await game.visit();
  const data = { variant, fen: "W:W19,23,26,32:B3,8,11", black: "human", white: "open" };
  const { id } = (await (
    await page.request.post(new URL("/api/new_game", page.url()).href, { data })
  ).json()) as Snapshot;
  const friend = await newVisitor();
  await Promise.all([game.visit(`/game/${id}`), friend.visit(`/game/${id}`)]);
  await friend.pressButtons("Accept and play");
  await enterMove(game, "11x18");
  await board.expectMarked("premove", [square(11), square(18)]);
  await expect(friend.status).toContainText("White to move");
  await enterMove(friend, "19-15");
  await expectMoveList(game, ["19-15", "11x18x27"]);
});

test("PDN is imported, listed, replayed and downloaded", async ({ game, page, server }) => {
  await page.goto(`${server.url}/checkers`);
  await game.waitUntilHydrated();
  await game.board.press(page.getByRole("link", { name: "Games" }));
  await game.pressButtons("Import games");
  await page.getByLabel("Paste one game or many").fill(`[Black "Ada"]\n[White "Bo"]\n${GAME.join(" ")}`);
  await game.pressButtons("Import");
  await expect(page.getByRole("dialog")).toContainText("1 game imported");
  await expect(game.button("Cancel import")).toBeHidden();
  await game.pressButtons("Close");
  await expect(page.locator(".game")).toContainText(/AdaBoDouble CornerCheckers/);
  const download = page.waitForEvent("download");
  await game.board.press(page.getByRole("link", { name: "Download PDN" }));
  expect((await download).suggestedFilename()).toMatch(/\.pdn$/);
  await game.board.press(page.locator(".game > a"));
  await expectMoveList(game, GAME);
});

test("the lesson teaches the multiple jump, and leads to a game @both-sizes", async ({ game, page }) => {
  await game.visit("/learn/checkers?lesson=checkers-multiple-jump");
  await expectNoViolations(page);
  await game.board.pressSquares(...[2, 11, 18, 27].map(square));
  await expect(game.status).toHaveText("It is written 2x11x18x27.");
  await game.board.press(page.getByRole("link", { name: "How a game ends" }));
  await game.board.press(page.getByRole("link", { name: "Play checkers" }));
  await expect(game.status).toContainText("Your turn · Checkers");
  await enterMove(game, "11-15");
  await expect(game.moves).toHaveCount(2);
  expect((await game.serverSnapshot()).variant).toBe(variant);
});
