import { expect, test } from "../support/fixtures";

const CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

test("destinations, captures, the last move and check each have a mark", async ({ game, board }) => {
  await game.open();
  await game.play("e2e4 d7d5");
  await board.expectMarked("last", ["d7", "d5"]);
  await board.pressSquares("e4");
  await board.expectMarked("selected", ["e4"]);
  await board.expectMarked("destination", ["e5"]);
  await board.expectMarked("capture", ["d5"]);
  await game.play("f1b5");
  await board.expectMarked("check", ["e8"]);
  await board.expectMarked("can-sacrifice", []);
  await expect(game.status).toContainText("Check! Black to move");
});

test("the king castles by moving two squares, or by being dropped on the rook @both-sizes", async ({
  game,
  board,
}) => {
  await game.open({ fen: CASTLES });
  await game.play("e1g1");
  await game.expectMoves("O-O");
  await board.drag("e8", "a8");
  await game.expectMoves("O-O O-O-O");
});

test("a pawn captures en passant", async ({ game }) => {
  await game.open();
  await game.play("e2e4 a7a6 e4e5 d7d5 e5d6");
  await game.expectMoves("e4 a6 e5 d5 exd6");
});

test("promotion opens the picker, which a click elsewhere cancels @both-sizes", async ({ game, board }) => {
  await game.open({ fen: "7k/P7/8/8/8/8/1p6/6K1 w - - 0 1" });
  await board.pressSquares("a7", "a8");
  await expect(board.picker.getByRole("button")).toHaveText(["Queen", "Rook", "Bishop", "Knight"]);
  await board.pressSquares("e4");
  await expect(board.picker).toBeHidden();
  await game.expectMoves("");
  await game.play("a7a8n b2b1q");
  await game.expectMoves("a8=N b1=Q+");
});

for (const [name, fen, moves, words] of [
  ["checkmate", undefined, "f2f3 e7e5 g2g4 d8h4", "CheckmateBlack wins"],
  ["stalemate", "k7/8/8/1Q6/8/8/8/7K w", "b5b6", "StalemateDraw: Black has no legal move"],
  ["repetition", undefined, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", "DrawBy threefold repetition"],
  ["fifty moves", "k7/8/8/8/8/8/8/6RK w - - 99 80", "g1g2", "DrawBy the fifty-move rule"],
  ["bare kings", "k7/8/8/8/8/8/6r1/7K w", "h1g2", "DrawBy insufficient material"],
] as const) {
  test(`${name} ends the game, the status says why, and undo resumes the game`, async ({ game, board }) => {
    await game.open({ fen });
    await game.play(moves);
    await expect(game.status).toHaveText(words);
    await board.expectMarked("holdable", []);
    await game.pressButtons("Undo");
    await expect(game.status).toContainText("to move");
  });
}

test("standard chess offers no sacrifice", async ({ game, board }) => {
  await game.open({ variant: "chess" });
  await board.pressSquares("e2", "d2");
  await board.expectMarked("selected", ["d2"]);
  await board.expectMarked("can-sacrifice", []);
  await expect(board.picker).toBeHidden();
});
