import { SLOW_ENGINE } from "../support/engine";
import { expect, test } from "../support/fixtures";
import { GamePage, START_FEN } from "../support/game";
import { dropPushes } from "../support/socket";

test("the board is in the first HTML", async ({ request, server }) => {
  const html = await (await request.get(server.url)).text();
  expect(html).toContain(`data-fen="${START_FEN}"`);
  expect(html.match(/data-square=/g)).toHaveLength(64);
});

test("the front page is a game as White at a middling level, which a reload resumes @smoke", async ({
  page,
  game,
  board,
}) => {
  await game.visit();
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  const stored = await game.serverSnapshot();
  expect(stored).toMatchObject({ variant: "sacrifice", white: "human", black: { level: 4 }, ply: 2 });
  await page.reload();
  await board.expectPosition(stored.fen);
});

test("undo takes back one move while the engine thinks", async ({ game }) => {
  await game.open({ black: SLOW_ENGINE });
  await game.play("e2e4");
  await expect(game.status).toContainText("thinking");
  await game.pressButtons("Undo");
  await game.expectMoves("");
});

test("undo takes back the reply as well, and restart takes back everything", async ({ game }) => {
  await game.open({ fen: "7k/R7/8/8/8/8/2PP4/5K2 w", black: { level: 0 } });
  await game.play("c2d2r");
  await game.expectMoves("cxd2=R Kg8");
  await game.pressButtons("Undo");
  await game.expectMoves("");
  await game.play("c2c4");
  await game.expectMoves("c4 Kg8");
  await game.pressButtons("Restart", "No");
  await game.expectMoves("c4 Kg8");
  await game.pressButtons("Restart", "Yes, restart");
  await game.expectMoves("");
});

test("a move is drawn in the next frame, before the server has heard of it @both-sizes", async ({
  page,
  game,
  board,
}) => {
  await game.open();
  const release = await game.holdCalls("play");
  await board.pressSquares("e2");
  await page.evaluate(() => {
    const note = () =>
      (document.body.dataset.nextFrame = `${document.querySelectorAll("[data-on=e4]").length}`);
    addEventListener("pointerup", () => requestAnimationFrame(note));
  });
  await board.pressSquares("e4");
  await expect(page.locator("body")).toHaveAttribute("data-next-frame", "1");
  expect((await game.serverSnapshot()).ply).toBe(0);

  // A quick second move waits for the first, and is not lost.
  await game.play("e7e5");
  release();
  await game.expectMoves("e4 e5");
});

test("ten tabs all follow one game", async ({ page, context, game, server }) => {
  await game.open();
  const tabs: GamePage[] = [];
  for (let count = 1; count < 10; count++) {
    tabs.push(new GamePage(await context.newPage(), server, false));
    await tabs.at(-1)!.visit(new URL(page.url()).pathname);
  }
  await tabs.at(-1)!.play("e2e4");
  for (const tab of [game, ...tabs]) await tab.expectMoves("e4");
});

test("the logo leads to a fresh board", async ({ page, game, board }) => {
  await game.visit();
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  await board.press(page.getByRole("link", { name: "Hoplite" }));
  await board.expectPosition(START_FEN);
});

test("the game is still there after a look at the rules @both-sizes", async ({ page, game, board }) => {
  await game.open();
  await game.play("e2e4");
  await board.press(page.getByRole("link", { name: "Learn" }));
  await expect(page.getByRole("heading", { name: "The sacrifice" })).toBeVisible();
  await board.press(page.getByRole("link", { name: "Play", exact: true }));
  await game.expectMoves("e4");
});

test.describe("when things go wrong", () => {
  test.use({ expectedErrors: /status of 409|ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection/ });

  test("a refused move snaps back with the reason, and the page catches up", async ({
    page,
    game,
    board,
    server,
  }) => {
    // With no pushes, the page does not know that another tab has moved.
    await dropPushes(page);
    await game.open();
    await server.call("play", { id: (await game.serverSnapshot()).id, ply: 0, code: "d2d4" });
    const release = await game.holdCalls("play");
    // The second move was meant to follow the first, so it must fall with it.
    await game.play("e2e4 e7e5");
    release();
    await expect(game.notices).toContainText("stale");
    await game.expectMoves("d4");
    await board.expectResting("e2");
  });

  test("the page says that the server is unreachable, and carries on when it is back", async ({
    game,
    board,
    server,
  }) => {
    await game.open();
    await server.kill();
    await expect(game.notices).toContainText("cannot be reached");
    await game.play("e2e4");
    await board.expectPosition(START_FEN);
    await server.start();
    await expect(game.notices).toBeEmpty();
    await game.play("e2e4");
    await game.expectMoves("e4");
  });

  test("a page that could not load tries again", async ({ page, game, board, server }) => {
    await game.visit("/learn/tactics");
    await server.kill();
    await board.press(page.getByRole("link", { name: "Play", exact: true }));
    await expect(page.getByRole("main")).toContainText("cannot be reached");
    await server.start();
    await board.expectPosition(START_FEN);
  });

  test.describe(() => {
    // The engine cannot move until the server restarts with a faster pace.
    test.use({ pace: 60_000 });

    test("a restart while the engine thinks loses nothing", async ({ game, server }) => {
      await game.open({ black: { level: 4 } });
      await game.play("e2e4");
      await game.expectMoves("e4");
      await expect(game.status).toContainText("thinking");
      await server.kill();
      server.flags = ["--pace", "0"];
      await server.start();
      await expect(game.moves).toHaveCount(2);
      await game.board.expectPosition((await game.serverSnapshot()).fen);
    });
  });
});
