import { expect } from "@playwright/test";
import type { GamePage } from "./game";

/** Starts a game against a friend from the New game dialog, as White. Returns the path of the invitation. */
export async function invite(inviter: GamePage, name: string, clock: string): Promise<string> {
  await inviter.visit();
  await inviter.pressButtons("New game");
  await inviter.page.getByRole("radio", { name: "A friend, by link" }).check();
  await inviter.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await inviter.page.getByRole("combobox", { name: "Clock" }).selectOption(clock);
  await inviter.pressButtons("Start game");
  const link = inviter.page.getByLabel("Send this link to your friend");
  await expect(link).toHaveValue(/\/game\/\w{16}$/);
  return new URL(await link.inputValue()).pathname;
}

/** Opens an invitation and takes the open seat. */
export async function accept(friend: GamePage, path: string, name: string): Promise<void> {
  await friend.visit(path);
  await friend.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await friend.pressButtons("Accept and play");
  await expect(friend.button("Offer draw")).toBeVisible();
}

/**
 * Plays moves alternately, White first, and waits after each until every page shows it. `pages` lists
 * White's page, then Black's, then any watchers'.
 */
export async function playAlternately(pages: GamePage[], codes: string): Promise<void> {
  for (const [index, code] of codes.split(" ").entries()) {
    const seen = await pages[0].moves.count();
    await expect(pages[index % 2].status).toContainText(index % 2 ? "Black to move" : "White to move");
    await pages[index % 2].play(code);
    for (const page of pages) await expect(page.moves).toHaveCount(seen + 1);
  }
}
