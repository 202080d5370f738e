import { type Locator, type Page, expect } from "@playwright/test";
import { Board } from "./board";
import type { Player, Server, Snapshot } from "./server";

export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** The picker's button for the last letter of a promotion's or a sacrifice's code. */
const PICKER_BUTTONS: Record<string, string> = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/** The arguments of `/api/new_game`. A clock is given in seconds. */
export interface Setup {
  fen?: string;
  variant?: string;
  white?: Player;
  black?: Player;
  clock?: { base: number; increment?: number };
}

/** One browser tab of the app, with helpers for the parts that its pages share: board, moves and status. */
export class GamePage {
  readonly board: Board;
  readonly status: Locator;
  /** Where the page reports errors and trouble with the connection. */
  readonly notices: Locator;
  /** The buttons of the move list, one for each ply. */
  readonly moves: Locator;
  readonly moveField: Locator;

  constructor(
    readonly page: Page,
    private readonly server: Server,
    private readonly hasTouch: boolean,
  ) {
    this.board = new Board(page.locator(".board"), hasTouch);
    this.status = page.getByRole("status");
    this.notices = page.locator(".notices");
    this.moves = page.getByRole("group", { name: "Moves" }).getByRole("button");
    this.moveField = page.getByRole("textbox", { name: "Type a move" });
  }

  /** Loads a page that has a board, and waits until it responds to input. */
  async visit(path = "/"): Promise<void> {
    await this.page.goto(this.server.url + path);
    await this.waitUntilHydrated();
  }

  async waitUntilHydrated(): Promise<void> {
    await expect(this.board.root.first()).toHaveAttribute("data-ready");
  }

  /** Opens a new game, by default between two people from the usual start. */
  async open(setup: Setup = {}): Promise<void> {
    const { id } = await this.server.call("new_game", {
      variant: "sacrifice",
      white: "human",
      black: "human",
      ...setup,
    });
    await this.visit(`/game/${id}`);
  }

  /** The bar of one side, with its name and clock. */
  player(color: "white" | "black"): Locator {
    return this.page.locator(`.player[data-color=${color}]`);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Clicks or taps the buttons with these names, in order. */
  async pressButtons(...buttons: string[]): Promise<void> {
    for (const name of buttons) {
      // Two of a test's taps come as fast as a double tap. The app ignores the second tap of a double tap,
      // unless an input event comes between them.
      if (this.hasTouch) await this.page.locator("html").dispatchEvent("input");
      await this.board.press(this.button(name));
    }
  }

  /** Plays chess moves on the board. `codes` is a list such as "e2e4 e7d7r". */
  async play(codes: string): Promise<void> {
    // The board keeps only one move waiting behind one that the server has yet to confirm.
    if (codes.split(" ").length > 2) return this.playInTurn(codes);
    for (const code of codes.split(" ")) {
      await this.board.pressSquares(code.slice(0, 2), code.slice(2, 4));
      if (code[4]) await this.board.choose(PICKER_BUTTONS[code[4]]);
    }
  }

  /** Plays chess moves, and waits for the board to show each. The analysis board needs this wait. */
  async playInTurn(codes: string): Promise<void> {
    for (const code of codes.split(" ")) {
      const before = await this.board.root.getAttribute("data-fen");
      await this.play(code);
      await expect(this.board.root).not.toHaveAttribute("data-fen", before!);
    }
  }

  async typeMove(text: string): Promise<void> {
    await this.moveField.fill(text);
    await this.moveField.press("Enter");
  }

  /** Resigns a game against a level after a move each, which is enough for it to be rated. */
  async playAndResign(): Promise<void> {
    await this.play("e2e4");
    await expect(this.moves).toHaveCount(2);
    await this.pressButtons("Resign", "Yes, resign");
    await expect(this.status).toContainText("You lost");
  }

  /** Asks the server for its snapshot of the game that the page shows. */
  async serverSnapshot(): Promise<Snapshot> {
    await expect(this.page).toHaveURL(/\/game\//);
    return this.server.call("game", { id: this.page.url().split("/").pop() });
  }

  /** Expects the server and the move list to have exactly these moves, and the board to show their result. */
  async expectMoves(notation: string): Promise<void> {
    const played = async (): Promise<string> =>
      (await this.serverSnapshot()).history.map((move) => move.notation).join(" ");
    await expect.poll(played).toBe(notation);
    await expect(this.moves).toHaveText(notation.split(" ").filter(Boolean));
    await this.board.expectPosition((await this.serverSnapshot()).fen);
  }

  /** Holds back the page's calls to one server function. Returns a function that lets them through. */
  async holdCalls(name: string): Promise<() => void> {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(`**/api/${name}`, (route) => released.then(() => route.continue()));
    return release;
  }
}
