import { expect } from "@playwright/test";
import type { GamePage } from "./game";
import type { Move } from "./server";

/** Converts the number of a checkers square, 1 to 32, to its name on the board, such as b8. */
export function square(number: number): string {
  const row = Math.floor((number - 1) / 4);
  const darkFiles = row % 2 === 0 ? "bdfh" : "aceg";
  return `${darkFiles[(number - 1) % 4]}${8 - row}`;
}

/** Enters a move such as 22x15x8 hop by hop. */
export async function enterMove(game: GamePage, code: string): Promise<void> {
  await game.board.pressSquares(...code.split(/[-x]/).map(Number).map(square));
}

export function isMultipleJump(move: Move): boolean {
  return (move.hops?.length ?? 0) > 1;
}

/** Expects the drawn pieces to match a checkers FEN, such as B:W18,K22:B14. */
export async function expectPieces(game: GamePage, fen: string): Promise<void> {
  const expected = fen
    .split(":")
    .slice(1)
    .flatMap((side) =>
      (side.match(/K?\d+/g) ?? []).map((entry) => {
        const color = side[0] === "W" ? "white" : "black";
        const role = entry[0] === "K" ? "crowned" : "man";
        return `${square(Number(entry.replace("K", "")))} piece ${color} ${role}`;
      }),
    );
  const tokens = game.board.root.locator("[data-on]");
  await expect
    .poll(() =>
      tokens.evaluateAll((all) =>
        all.map((token) => `${token.dataset.on} ${token.firstElementChild!.className}`).sort(),
      ),
    )
    .toEqual(expected.sort());
}
