import { expect } from "@playwright/test";
import type { Game } from "./game";
import type { Move } from "./server";

/** The name of the square with a standard number. */
export function square(number: number): string {
  const row = Math.floor((number - 1) / 4);
  return `${"abcdefgh"[((number - 1) % 4) * 2 + 1 - (row % 2)]}${8 - row}`;
}

/** Enters a move such as 22x15x8 hop by hop. */
export async function enter(game: Game, code: string): Promise<void> {
  await game.board.touch(...code.split(/[-x]/).map(Number).map(square));
}

export function isMultipleJump(move: Move): boolean {
  return (move.hops?.length ?? 0) > 1;
}

/** The pieces that are drawn, not just the board's attribute, are those of this FEN. */
export async function expectPieces(game: Game, fen: string): Promise<void> {
  const expected = fen
    .split(":")
    .slice(1)
    .flatMap((side) =>
      (side.match(/K?\d+/g) ?? []).map((entry) => {
        const [color, role] = [side[0] === "W" ? "white" : "black", entry[0] === "K" ? "crowned" : "man"];
        return `${square(Number(entry.replace("K", "")))} piece ${color} ${role}`;
      }),
    );
  const tokens = game.board.root.locator("[data-on]");
  await expect
    .poll(() =>
      tokens.evaluateAll((all) =>
        all.map((at) => `${at.dataset.on} ${at.firstElementChild!.className}`).sort(),
      ),
    )
    .toEqual(expected.sort());
}
