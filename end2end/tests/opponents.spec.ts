import { centre } from "../support/board";
import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";

test.describe("a new game", () => {
  test.use({ expectedErrors: /status of 400/ });

  test("as Black, in standard chess, from a FEN, at an exact depth and time @both-sizes", async ({
    page,
    game,
    board,
  }) => {
    await game.visit();
    await game.pressButtons("New game");
    await page.getByRole("radio", { name: "Black" }).check();
    await page.getByRole("radio", { name: "Standard chess" }).check();
    await page.getByText("Advanced", { exact: true }).click();
    await page.getByLabel("Exact depth and time").check();
    await page.getByLabel("Depth in plies").fill("3");
    await page.getByLabel("Seconds per move").fill("0.25");
    await page.getByLabel("Start from a FEN").fill("8/8/8/8/8/8/8/K7 w");
    await game.pressButtons("Start game");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Black has no king");

    await page.getByLabel("Start from a FEN").fill(" 4k3/pp6/8/8/8/8/3q3P/4K3 w - - 0 30 ");
    await game.pressButtons("Start game");
    await game.expectMoves("Kxd2");
    expect(await game.serverSnapshot()).toMatchObject({
      variant: "chess",
      white: { custom: { depth: 3, millis: 250 } },
    });
    expect((await centre(board.square("e8"))).y).toBeGreaterThan((await centre(board.square("e1"))).y);
    await expect(page.locator(".sheet .number")).toHaveText("30");

    await page.goBack();
    await board.expectPosition(START_FEN);
  });

  for (const [toss, side] of [
    [0.1, "white"],
    [0.9, "black"],
  ] as const) {
    test(`with a random colour that falls on ${side}`, async ({ page, game }) => {
      await page.addInitScript((value) => (Math.random = () => value), toss);
      await game.visit();
      await game.pressButtons("New game");
      await page.getByRole("radio", { name: "Random", exact: true }).check();
      await game.pressButtons("Start game");
      expect((await game.serverSnapshot())[side]).toBe("human");
    });
  }

  test("at odds, which stay with the engine in the rematch", async ({ page, game, board }) => {
    await game.visit();
    await game.pressButtons("New game");
    await page.getByLabel("Odds").selectOption("queen");
    await game.pressButtons("Start game");
    await board.expectPosition(START_FEN.replace("rnbq", "rnb1"));
    await expect(page.locator(".stakes")).toHaveText("Unrated: odds game");
    await game.pressButtons("Resign", "Yes, resign", "Rematch");
    await expect(game.moves).toHaveCount(1);
    await expect(board.root).toHaveAttribute("data-fen", /^rnbqkbnr[^Q]* b KQkq/);
  });

  test("against an engine at the player's own rating, which declines an early draw", async ({
    page,
    game,
  }) => {
    await game.visit();
    await game.playAndResign();
    await game.pressButtons("New game");
    await page.getByLabel("Rated 1325: Rival").check();
    await game.pressButtons("Start game");
    await expect(game.player("black")).toContainText("RivalRated 1325");
    await game.play("e2e4");
    await expect(game.moves).toHaveCount(2);
    await game.pressButtons("Draw", "Yes, offer");
    await expect(page.getByText("Rival declines the draw.")).toBeVisible();
    await game.play("g1f3");
    await expect(page.getByText("declines")).toBeHidden();
  });

  test("between two people", async ({ page, game }) => {
    await game.visit();
    await game.pressButtons("New game");
    await page.getByRole("radio", { name: "Two at this board" }).check();
    await game.pressButtons("Start game");
    await expect(page.locator(".player b")).toHaveText(["Black", "White"]);
    await game.playInTurn("e2e4 e7e5");
    await game.pressButtons("Undo");
    await game.expectMoves("e4");
  });
});

test.describe("two engines", () => {
  test.use({ pace: 200 });

  test("play at a level each, and can be paused and stepped @both-sizes", async ({ page, game }) => {
    await game.visit();
    await game.pressButtons("New game");
    await page.getByText("Advanced", { exact: true }).click();
    await page.getByLabel("Two engines play each other").check();
    await page.getByRole("group", { name: "White's engine" }).getByLabel("Level 3").check();
    await page.getByRole("group", { name: "Black's engine" }).getByLabel("Level 5").check();
    await game.pressButtons("Start game");
    await expect(game.moves.nth(1)).toBeVisible();
    await game.pressButtons("Pause");
    await expect(game.status).toContainText("Paused");

    const { ply, white, black } = await game.serverSnapshot();
    expect([white, black]).toEqual([{ level: 3 }, { level: 5 }]);
    await game.pressButtons("Step");
    await expect(game.moves).toHaveCount(ply + 1);
    await expect(game.status).toContainText("Paused");
    await game.pressButtons("Resume");
    await expect(game.moves.nth(ply + 2)).toBeAttached();
  });
});

test("the winner may play on after the engine resigns", async ({ page, game }) => {
  await game.open({ variant: "chess", fen: "8/1p1p1p2/4k3/8/8/q7/8/RR4K1 w", black: { level: 6 } });
  for (const [index, code] of ["a1a3", "g1h1", "h1h2", "h2g1"].entries()) {
    await expect(game.moves).toHaveCount(2 * index);
    await game.play(code);
  }
  await expect(game.status).toHaveText("You wonBlack resigned · White wins");
  await game.pressButtons("Play on");
  await expect(game.moves).toHaveCount(8);
  await expect(page.getByText("The result stands")).toBeVisible();
});

test("a hint draws the move and names the piece @both-sizes", async ({ page, game }) => {
  await game.open({ fen: "6bk/7p/8/8/8/8/PP6/K7 w" });
  await game.pressButtons("Hint");
  await expect(game.status).toContainText("Hint: axb2=B#, making a bishop");
  await expect(page.locator(".hint.arrow")).toHaveCount(1);
  await game.pressButtons("Why that move?");
  await expect(page.getByText(/There is checkmate by the sacrifice 1\.\saxb2=B#/)).toBeVisible();
  await game.play("b2b3");
  await expect(page.getByText("There is checkmate")).toBeHidden();
  await expect(page.locator(".hint.arrow")).toHaveCount(0);
});

test("resignation needs a confirmation that a double click cannot give @both-sizes", async ({ game }) => {
  await game.visit();
  await game.button("Resign").scrollIntoViewIfNeeded();
  const button = await centre(game.button("Resign"));
  await game.board.pressAt(button);
  await game.board.pressAt(button);
  await game.pressButtons("Yes, resign");
  await expect(game.status).toHaveText("You lostWhite resigned · Black wins");
  await expect(game.page.locator(".stakes")).toHaveText("Unrated: too short");
  expect((await game.serverSnapshot()).outcome).toBe("resignation");
});

test("the evaluation is off until asked for, and follows the position shown @both-sizes", async ({
  page,
  game,
}) => {
  await game.open({ fen: "6bk/7p/8/8/8/8/PP6/K7 w" });
  await expect(page.getByRole("meter")).toBeHidden();
  await game.pressButtons("Evaluation");
  await expect(page.locator(".engine-line")).toHaveText(/#1Depth \d+1\.\saxb2=B#/);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  await game.play("b2b4");
  await expect(page.locator(".engine-line")).toHaveText(/\d\.\dDepth \d+1…\s\S+ 2\./);
  await game.pressButtons("Previous move");
  await expect(page.locator(".engine-line")).toContainText("#1");
});
