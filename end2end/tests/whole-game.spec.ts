import { findGoodMove, waitForReply } from "../support/engine";
import { expect, test } from "../support/fixtures";
import type { GamePage } from "../support/game";
import type { Server } from "../support/server";
import { type Pushes, controlPushes } from "../support/socket";

/** Plays good moves on the board until the game ends, comparing the page with the server after every ply. */
async function playToTheEnd(
  game: GamePage,
  server: Server,
  pushes: Pushes,
  firstMove: string,
): Promise<void> {
  let snapshot = await game.serverSnapshot();
  await game.board.expectPosition(snapshot.fen);
  for (let turn = 0; snapshot.outcome === "ongoing"; turn++) {
    const code = turn === 0 ? firstMove : await findGoodMove(server, snapshot);
    const moves = [...snapshot.history.map((move) => move.code), code];
    const afterMove = await server.call("inspect", { variant: snapshot.variant, moves });

    // The engine's reply is held back until the position before it has been checked.
    pushes.hold();
    await game.play(code);
    await game.board.expectPosition(afterMove.fen);
    pushes.release();

    snapshot = await waitForReply(server, snapshot);
    await game.board.expectPosition(snapshot.fen);
  }
}

for (const { color, firstMove, enginePliesFirst, tags } of [
  { color: "White", firstMove: "a2b2r", enginePliesFirst: 0, tags: "@journey" },
  { color: "Black", firstMove: "a7b7r", enginePliesFirst: 1, tags: "@journey @phone-only" },
]) {
  test(`a whole game as ${color}, with a sacrifice by each side ${tags}`, async ({ page, game, server }) => {
    test.slow();
    const pushes = await controlPushes(page);
    await game.visit();
    await game.pressButtons("New game");
    await page.getByRole("radio", { name: color }).check();
    await page.getByLabel("Level 1: Greedy").check();
    await game.pressButtons("Start game");
    await expect(page.locator(".player").first()).toContainText("Greedy");
    await expect(game.moves).toHaveCount(enginePliesFirst);

    await playToTheEnd(game, server, pushes, firstMove);
    await expect(game.status).toHaveText(`You wonCheckmate · ${color} wins`);
    await expect(page.locator(".move.sacrifice.by-white")).not.toHaveCount(0);
    await expect(page.locator(".move.sacrifice.by-black")).not.toHaveCount(0);
  });
}
