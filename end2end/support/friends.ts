import { type WebSocketRoute, expect } from "@playwright/test";
import type { Game } from "./game";

/** Creates a game as White through the dialog, and returns the path of its link. */
export async function invite(host: Game, name: string, clock: string): Promise<string> {
  await host.visit();
  await host.use("New game");
  await host.page.getByRole("radio", { name: "A friend, by link" }).check();
  await host.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await host.page.getByRole("combobox", { name: "Clock" }).selectOption(clock);
  await host.use("Start game");
  const link = host.page.getByLabel("Send this link to your friend");
  await expect(link).toHaveValue(/\/game\/\w{16}$/);
  return new URL(await link.inputValue()).pathname;
}

export async function accept(guest: Game, path: string, name: string): Promise<void> {
  await guest.visit(path);
  await guest.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await guest.use("Accept and play");
  await expect(guest.button("Offer draw")).toBeVisible();
}

/** Plays moves in turn from White, each once everybody has seen the one before. */
export async function exchange(players: Game[], codes: string): Promise<void> {
  for (const [index, code] of codes.split(" ").entries()) {
    const seen = await players[0].moves.count();
    await expect(players[index % 2].status).toContainText(index % 2 ? "Black to move" : "White to move");
    await players[index % 2].play(code);
    for (const player of players) await expect(player.moves).toHaveCount(seen + 1);
  }
}

/** Lets a test cut a browser's socket, and keep it from reconnecting until it is plugged in again. */
export async function cable(game: Game): Promise<{ pull: () => Promise<void>; plug: () => void }> {
  let isPlugged = true;
  const ends: WebSocketRoute[] = [];
  await game.page.routeWebSocket("**/api/live", async (socket) => {
    if (isPlugged) ends.push(socket, socket.connectToServer());
    else await socket.close();
  });
  return {
    pull: async () => {
      isPlugged = false;
      await Promise.all(ends.splice(0).map((end) => end.close()));
    },
    plug: () => void (isPlugged = true),
  };
}
