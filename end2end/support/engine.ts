import { expect } from "@playwright/test";
import type { Player, Server, Snapshot } from "./server";

/** An engine that is still thinking when the test ends. */
export const SLOW_ENGINE: Player = { custom: { depth: 100, millis: 60_000 } };

/** Deep enough to beat the lowest levels quickly. The depth ends the search long before the time does. */
const QUICK_ENGINE: Player = { custom: { depth: 10, millis: 10_000 } };

/** The engine answers within milliseconds, so Playwright's usual 100 ms between polls would be mostly idle. */
const POLL_MILLISECONDS = 15;

/** Waits until the server's snapshot of a game meets a condition, and returns that snapshot. */
async function waitForGame(
  server: Server,
  id: string,
  condition: (snapshot: Snapshot) => boolean,
): Promise<Snapshot> {
  let snapshot!: Snapshot;
  const isMet = async (): Promise<boolean> => {
    snapshot = await server.call("game", { id });
    return condition(snapshot);
  };
  await expect.poll(isMet, { intervals: [POLL_MILLISECONDS] }).toBe(true);
  return snapshot;
}

/** Waits until the side to move in `before` has moved, and the engine has replied or the game is over. */
export function waitForReply(server: Server, before: Snapshot): Promise<Snapshot> {
  return waitForGame(server, before.id, ({ ply, outcome }) => ply >= before.ply + 2 || outcome !== "ongoing");
}

/**
 * Returns the code of a good move in a position. The engine plays it in a separate game, where the depth can
 * be limited. A hint's search is several times slower.
 */
export async function findGoodMove(server: Server, { variant, fen, turn }: Snapshot): Promise<string> {
  const seats = { white: "human", black: "human", [turn]: QUICK_ENGINE };
  const { id } = await server.call("new_game", { variant, fen, ...seats });
  const { history } = await waitForGame(server, id, ({ ply }) => ply > 0);
  return history[0].code;
}
