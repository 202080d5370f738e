import { centre } from "../support/board";
import { expect, test } from "../support/fixtures";

test("only pawns that may sacrifice are marked, and then their victims", async ({ game, board }) => {
  await game.open({ fen: "4r2k/8/8/8/8/P7/2PPP3/4K3 w" });
  await board.expectMarked("can-sacrifice", ["c2", "d2"]);
  await board.pressSquares("d2");
  await board.expectMarked("victim", ["c2", "e2"]);
});

test("the picker offers rook and bishop, and commits nothing until one is chosen @both-sizes @smoke", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  await board.pressSquares("e2", "d2");
  await expect(board.picker.getByRole("button")).toHaveText(["Rook", "Bishop"]);
  await expect(board.token("e2")).toHaveClass(/leaving/);
  expect(await centre(page.locator(".sacrifice-preview"))).toEqual(await centre(board.square("d2")));
  await game.expectMoves("");

  await board.choose("Rook");
  await game.play("g7h7b");
  await game.expectMoves("exd2=R gxh7=B");
  await expect(page.locator(".move.sacrifice")).toHaveCount(2);
});

test("the picker is cancelled by a click elsewhere, on or off the board, or Escape @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  for (const cancel of [
    () => board.pressSquares("h5"),
    () => board.press(game.status),
    () => page.keyboard.press("Escape"),
  ]) {
    await board.pressSquares("e2", "d2");
    await expect(board.picker).toBeVisible();
    await cancel();
    await expect(board.picker).toBeHidden();
    await board.expectMarked("selected", []);
  }
  await game.expectMoves("");
});

test("clicking e2, d2 and d4 leaves the picker and plays d4 @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.pressSquares("e2", "d2");
  await board.expectMarked("destination", ["d3", "d4"]);
  await board.pressSquares("d4");
  await game.expectMoves("d4");
});

test("a double click on the victim chooses nothing @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.pressSquares("e2");
  const victim = await centre(board.square("d2"));
  await board.pressAt(victim);
  await board.pressAt(victim);
  await expect(board.picker).toBeVisible();
  await game.expectMoves("");
});

test("a pawn dropped on its neighbour opens the picker @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.drag("e2", "f2");
  await board.choose("Bishop");
  await game.expectMoves("exf2=B");
});

test("a drag that starts on the victim moves the victim @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.pressSquares("e2");
  await board.drag("d2", "d4");
  await game.expectMoves("d4");
});

test("a shaky click on the victim is still a click @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.pressSquares("e2");
  const { x, y } = await centre(board.square("d2"));
  const release = await board.startDrag("d2", { x: x + 16, y });
  await release();
  await expect(board.picker).toHaveAccessibleName(/e2 takes the pawn on d2/);
});

for (const rank of [2, 5, 7]) {
  test(`on rank ${rank} the picker stays on the board, behind the pawns, from either side @both-sizes`, async ({
    page,
    game,
    board,
  }) => {
    const ranks = [7, 6, 5, 4, 3, 2].map((other) => (other === rank ? "PPPPPPPP" : "8"));
    await game.open({ fen: `${rank === 7 ? "8" : "k7"}/${ranks.join("/")}/${rank === 7 ? "k6K" : "7K"} w` });
    for (const [from, to] of ["ab", "ba", "de", "gh", "hg", "ab", "ba", "ed", "gh", "hg"]) {
      await board.pressSquares(from + rank, to + rank);
      const frame = (await board.root.boundingBox())!;
      const picker = (await board.picker.boundingBox())!;
      const behind = (await board.square(to + (rank - 1)).boundingBox())!;
      expect(picker.x).toBeGreaterThanOrEqual(frame.x);
      expect(picker.x + picker.width).toBeLessThanOrEqual(frame.x + frame.width);
      expect(picker.y).toBeGreaterThanOrEqual(behind.y);
      expect(picker.y + picker.height).toBeLessThanOrEqual(behind.y + behind.height);
      await page.keyboard.press("Escape");
      // An odd number of pairs, so each is seen from both sides.
      await page.keyboard.press("f");
    }
  });
}

test("a setting makes a dragged sacrifice choose a rook, while a clicked one still asks @journey @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  await game.pressButtons("Settings");
  await page.getByLabel("Drag pawn onto pawn to make a rook").check();
  await page.keyboard.press("Escape");
  await board.drag("e2", "d2");
  await game.expectMoves("exd2=R");
  await game.play("a7b7b");
  await game.expectMoves("exd2=R axb7=B");
});
