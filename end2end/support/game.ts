import { type Locator, type Page, expect } from "@playwright/test";
import { Board } from "./board";
import type { Player, Server, Snapshot } from "./server";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const NEW_PIECES: Record<string, string> = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

export interface Setup {
  fen?: string;
  variant?: string;
  white?: Player;
  black?: Player;
  clock?: { base: number; increment?: number };
}

export interface Pushes {
  hold: () => void;
  release: () => void;
}

/** The play page. */
export class Game {
  readonly board: Board;
  readonly status: Locator;
  readonly alert: Locator;
  readonly moves: Locator;
  readonly entry: Locator;

  constructor(
    readonly page: Page,
    private readonly server: Server,
    private readonly hasTouch: boolean,
  ) {
    this.board = new Board(page.locator(".board"), hasTouch);
    this.status = page.getByRole("status");
    this.alert = page.locator(".notices");
    this.moves = page.getByRole("group", { name: "Moves" }).getByRole("button");
    this.entry = page.getByRole("textbox", { name: "Type a move" });
  }

  async visit(path = "/"): Promise<void> {
    await this.page.goto(this.server.url + path);
    await this.ready();
  }

  async ready(): Promise<void> {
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

  async use(...buttons: string[]): Promise<void> {
    for (const name of buttons) {
      // A test taps as fast as a double tap, whose second half the app ignores unless input came between.
      if (this.hasTouch) await this.page.locator("html").dispatchEvent("input");
      await this.board.press(this.button(name));
    }
  }

  /** Plays moves, given as UCI codes, on the board. */
  async play(codes: string): Promise<void> {
    // The board keeps only one move waiting behind one that the server has yet to confirm.
    if (codes.split(" ").length > 2) return this.playInTurn(codes);
    for (const code of codes.split(" ")) {
      await this.board.touch(code.slice(0, 2), code.slice(2, 4));
      if (code[4]) await this.board.choose(NEW_PIECES[code[4]]);
    }
  }

  /** The same, on a board that learns the next legal moves only after each move is shown. */
  async playInTurn(codes: string): Promise<void> {
    for (const code of codes.split(" ")) {
      const before = await this.board.root.getAttribute("data-fen");
      await this.play(code);
      await expect(this.board.root).not.toHaveAttribute("data-fen", before!);
    }
  }

  async type(text: string): Promise<void> {
    await this.entry.fill(text);
    await this.entry.press("Enter");
  }

  /** Resigns a game against a level after a move each, which is enough for it to be rated. */
  async lose(): Promise<void> {
    await this.play("e2e4");
    await expect(this.moves).toHaveCount(2);
    await this.use("Resign", "Yes, resign");
    await expect(this.status).toContainText("You lost");
  }

  async stored(): Promise<Snapshot> {
    await expect(this.page).toHaveURL(/\/game\//);
    return this.server.call("game", { id: this.page.url().split("/").pop() });
  }

  /** The server has exactly these moves, and the page shows the server's position. */
  async expectMoves(notation: string): Promise<void> {
    const played = async (): Promise<string> =>
      (await this.stored()).history.map((move) => move.notation).join(" ");
    await expect.poll(played).toBe(notation);
    await expect(this.moves).toHaveText(notation.split(" ").filter(Boolean));
    await this.board.expectPosition((await this.stored()).fen);
  }

  /** Lets a test hold back what the server pushes, and so the engine's reply. Call it before opening. */
  async gatePushes(): Promise<Pushes> {
    let gate = Promise.resolve();
    let open = (): void => {};
    await this.page.routeWebSocket("**/api/live", (socket) => {
      socket.connectToServer().onMessage((message) => {
        if (message === '"heartbeat"') socket.send(message);
        else void gate.then(() => socket.send(message));
      });
    });
    return { hold: () => void (gate = new Promise((resolve) => (open = resolve))), release: () => open() };
  }

  /** Holds back calls to one server function until the result is called. */
  async delay(name: string): Promise<() => void> {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(`**/api/${name}`, (route) => released.then(() => route.continue()));
    return release;
  }
}
