import { centre } from "../support/board";
import { SLOW_ENGINE } from "../support/engine";
import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";
import { controlPushes } from "../support/socket";

test("a second click on the piece puts it down @both-sizes", async ({ game, board }) => {
  await game.open();
  await board.pressSquares("g1");
  await board.expectMarked("destination", ["f3", "h3"]);
  await board.pressSquares("g1");
  await board.expectMarked("selected", []);
});

test("a dragged piece sits under the pointer and leaves a ghost @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  const target = await centre(board.square("f3"));
  const release = await board.startDrag("g1", { x: target.x + 9, y: target.y });
  await expect
    .poll(async () => Math.abs((await centre(board.token("g1"))).x - target.x - 9))
    .toBeLessThan(1.5);
  expect(await centre(page.locator(".ghost"))).toEqual(await centre(board.square("g1")));
  await release();
  await game.expectMoves("Nf3");
  await board.expectResting("f3");
});

test("a piece dropped on a wrong square or off the board snaps back @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  for (const target of [board.square("g4"), page.locator(".player").last()]) {
    const release = await board.startDrag("g1", await centre(target));
    await expect(page.locator(".held")).toHaveCount(1);
    await release();
    await board.expectResting("g1");
    await board.expectMarked("selected", []);
  }
  await game.expectMoves("");
});

test("Escape and the right button cancel a drag", async ({ page, game, board }) => {
  await game.open();
  const rightClick = () =>
    page.mouse.down({ button: "right" }).then(() => page.mouse.up({ button: "right" }));
  for (const cancel of [() => page.keyboard.press("Escape"), rightClick]) {
    const release = await board.startDrag("g1", await centre(board.square("f3")));
    await cancel();
    await board.expectResting("g1");
    await release();
  }
  await game.expectMoves("");
});

test("pointing at a piece previews its destinations", async ({ game, board }) => {
  await game.open();
  await board.square("b1").hover();
  await board.expectMarked("preview", ["a3", "c3"]);
  await board.pressSquares("b1");
  await board.square("c3").hover();
  await board.expectMarked("hovered", ["c3"]);
});

test("the right button draws and erases arrows and circles", async ({ page, game, board }) => {
  await game.open();
  await board.square("e2").hover();
  await page.mouse.down({ button: "right" });
  await board.square("e4").hover();
  await page.mouse.up({ button: "right" });
  await board.square("d5").click({ button: "right" });
  await expect(page.locator(".drawn.arrow")).toHaveCount(1);
  await expect(page.locator(".drawn.circle")).toHaveCount(1);
  await board.square("d5").click({ button: "right" });
  await expect(page.locator(".drawn")).toHaveCount(1);
  await board.pressSquares("a5");
  await expect(page.locator(".drawn")).toHaveCount(0);
});

test("a swipe scrolls the page unless it starts on a piece @phone-only", async ({ page, game, board }) => {
  await game.open();
  await board.drag("g1", "g6");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await board.drag("e3", "e8");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test.describe("a premove", () => {
  // Black's only move is Kg8.
  const setup = { fen: "7k/R7/8/8/8/8/2PP4/5K2 w", black: { level: 0 } };

  test("waits, is replaced by a later one, and is played on the reply @both-sizes", async ({
    game,
    board,
  }) => {
    const pushes = await controlPushes(game.page);
    await game.open(setup);
    pushes.hold();
    await game.play("f1e1");
    await expect(board.root).toHaveClass(/premoving/);
    await game.play("a7a1");
    await board.expectMarked("premove", ["a7", "a1"]);
    await game.play("c2d2r");
    await board.expectMarked("premove", ["c2", "d2"]);
    await expect(board.root.locator(".promised .rook")).toBeVisible();
    pushes.release();
    await expect(game.moves).toHaveText(["Ke1", "Kg8", "cxd2=R", /^K[fh]8$/]);
  });

  test("is dropped silently if it turns out illegal", async ({ game, board }) => {
    const pushes = await controlPushes(game.page);
    await game.open(setup);
    pushes.hold();
    await game.play("f1e1 c2b3");
    await board.expectMarked("premove", ["c2", "b3"]);
    pushes.release();
    await game.expectMoves("Ke1 Kg8");
    await board.expectMarked("premove", []);
    await expect(game.notices).toBeEmpty();
  });

  test("is withdrawn by a click on nothing @both-sizes", async ({ game, board }) => {
    await game.open({ black: SLOW_ENGINE });
    await game.play("e2e4 g1f3");
    await board.expectMarked("premove", ["g1", "f3"]);
    await board.pressSquares("a5");
    await board.expectMarked("premove", []);
  });
});

test("the history is stepped through by clicks and arrow keys @both-sizes", async ({ page, game, board }) => {
  await game.open();
  await game.play("e2d2r e7e5 g1f3");
  await game.expectMoves("exd2=R e5 Nf3");
  const afterSacrifice = "rnbqkbnr/pppppppp/8/8/8/8/PPPR1PPP/RNBQKBNR b KQkq - 0 1";

  await board.press(game.moves.first());
  await board.expectPosition(afterSacrifice);
  await board.expectMarked("holdable", []);
  await page.keyboard.press("ArrowLeft");
  await board.expectPosition(START_FEN);
  await page.keyboard.press("ArrowRight");
  await board.expectPosition(afterSacrifice);
  await game.pressButtons("Start position", "Next move", "Next move", "Previous move");
  await board.expectPosition(afterSacrifice);
  await game.pressButtons("Latest move");
  await game.expectMoves("exd2=R e5 Nf3");
});
