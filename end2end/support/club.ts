import { expect } from "@playwright/test";
import type { GamePage } from "./game";

/** Loads a page of the club, and waits until it responds to input. */
export async function openClubPage(visitor: GamePage, url: string): Promise<void> {
  await visitor.page.goto(url);
  await expect(visitor.page.getByRole("main")).toHaveAttribute("data-ready");
}

/** Opens the link that a QR code holds, types a name, and presses the button that joins. */
export async function joinAt(visitor: GamePage, url: string, name: string, button: string): Promise<void> {
  await openClubPage(visitor, url);
  await visitor.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await visitor.pressButtons(button);
  await expect(visitor.button(button)).toBeHidden();
}

/** Waits until each player's page has opened a new game by itself. Returns each game's White and Black. */
export async function boardsOf(players: GamePage[]): Promise<[GamePage, GamePage][]> {
  const whites: GamePage[] = [];
  for (const player of players) {
    await expect(player.status).toContainText("White to move");
    await player.waitUntilHydrated();
    if ((await player.page.locator(".player").last().getAttribute("data-color")) === "white")
      whites.push(player);
  }
  const opponent = (white: GamePage): GamePage =>
    players.find((other) => other !== white && other.page.url() === white.page.url())!;
  return whites.map((white) => [white, opponent(white)]);
}
