import { expect, test } from "../support/fixtures";
import { START_FEN } from "../support/game";
import { controlConnection, dropPushes } from "../support/socket";

test.use({ expectedErrors: /status of (409|502)|ERR_|WebSocket/ });

/** A route handler that leaves the request unanswered. */
const NEVER = (): void => {};

// The page's timeouts, in milliseconds. Tests advance the page's clock by them instead of waiting.
const QUEUE_TIMEOUT = 1_500;
const RESEND_DELAY = 2_000;
const MOVE_TIMEOUT = 7_000;

test("a move whose request stalls is sent again, and played once", async ({ page, game }) => {
  await page.clock.install();
  await game.open();
  await page.route("**/api/play", NEVER, { times: 1 });
  await game.play("e2e4");
  await page.clock.runFor(RESEND_DELAY);
  await game.expectMoves("e4");
  await expect(game.notices).toBeEmpty();
});

test("a move whose answers are all lost is found to have been played", async ({ page, game }) => {
  await dropPushes(page);
  await page.clock.install();
  await game.open();
  await page.route("**/api/play", (route) => route.fetch(), { times: 1 });
  await game.play("e2e4 e7e5");
  await expect.poll(() => game.serverSnapshot()).toMatchObject({ ply: 1 });
  await page.clock.runFor(RESEND_DELAY);
  await game.expectMoves("e4 e5");
  await expect(game.notices).toBeEmpty();
});

test("a move that never arrives is taken back, and an undo does not wait behind it", async ({
  page,
  game,
  board,
}) => {
  await page.clock.install();
  await game.open();
  await game.play("e2e4");
  await game.expectMoves("e4");
  await page.route("**/api/play", NEVER);
  await game.play("e7e5");
  await game.pressButtons("Undo");
  await page.clock.runFor(QUEUE_TIMEOUT);
  await expect(game.notices).toContainText("That was not sent");
  await page.clock.runFor(RESEND_DELAY - QUEUE_TIMEOUT);
  await expect(game.notices).toContainText("Sending it again");
  await page.clock.runFor(MOVE_TIMEOUT - RESEND_DELAY);
  await expect(game.notices).toContainText("has been taken back");
  await board.expectResting("e7");
  await page.unroute("**/api/play");
  await game.play("c7c5");
  await game.expectMoves("e4 c5");
  await expect(game.notices).toBeEmpty();
});

test("a held reply neither delays an undo nor brings back an old position", async ({ page, game }) => {
  await game.open();
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/play", async (route) => {
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  await game.play("e2e4");
  await game.pressButtons("Undo");
  await expect.poll(async () => (await game.serverSnapshot()).revision).toBe(2);
  await game.board.expectPosition(START_FEN);
  await game.play("d2d4");
  release();
  await game.expectMoves("d4");
});

test("offline, the clock on the screen runs on as the server's does", async ({ game }) => {
  const connection = await controlConnection(game.page);
  await game.open({ clock: { base: 600 } });
  await game.play("e2e4 e7e5");
  await game.expectMoves("e4 e5");
  await connection.cut();
  await expect(game.notices).toContainText("Reconnecting");
  const clock = game.player("white").getByRole("timer");
  await expect(clock).not.toHaveText(await clock.innerText());
});

test("a proxy's 502 is reported as an unreachable server, and the page recovers", async ({
  page,
  game,
  board,
}) => {
  await game.visit("/learn");
  await page.route("**/api/inspect", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }));
  await board.press(page.getByRole("link", { name: "Play", exact: true }));
  await expect(page.getByRole("main")).toContainText("cannot be reached");
  await page.unroute("**/api/inspect");
  await board.expectPosition(START_FEN);
});

test.describe("the editor, with a slow server", () => {
  const FEN = "4k3/8/8/8/8/8/3R4/4K3 w - - 0 1";

  test("plays on from the FEN in its field", async ({ page, game, board }) => {
    await game.visit("/editor");
    const release = await game.holdCalls("edit_position");
    await page.getByRole("textbox", { name: "FEN" }).fill(FEN);
    await expect(page.getByRole("button", { name: "Play from here" })).toBeDisabled();
    release();
    await game.pressButtons("Play from here", "Start game");
    await expect(page).toHaveURL(/\/game\//);
    await board.expectPosition(FEN);
  });

  test("analyses the FEN in its field", async ({ page, game, board }) => {
    await game.visit("/editor");
    const release = await game.holdCalls("edit_position");
    await page.getByRole("textbox", { name: "FEN" }).fill(FEN);
    await expect(game.status).toHaveText("Checking the position…");
    await expect(page.getByRole("link", { name: "Analyse" })).toBeDisabled();
    release();
    await expect(game.status).toHaveText("The position is valid.");
    await board.press(page.getByRole("link", { name: "Analyse" }));
    await expect(page.getByRole("switch", { name: "Engine" })).toBeVisible();
    await board.expectPosition(FEN);
  });
});
