import { type Locator, type Page, expect } from "@playwright/test";

export interface Point {
  x: number;
  y: number;
}

/** Returns the centre of an element, in the coordinates of the viewport. */
export async function centre(locator: Locator): Promise<Point> {
  const box = (await locator.boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The board on a page. Its methods use the mouse on a desktop, and touch on a phone. */
export class Board {
  /** The dialog that asks which piece a promotion or a sacrifice makes. */
  readonly picker: Locator;
  private readonly page: Page;

  constructor(
    readonly root: Locator,
    private readonly hasTouch: boolean,
  ) {
    this.page = root.page();
    this.picker = root.getByRole("dialog");
  }

  square(name: string): Locator {
    return this.root.locator(`[data-square=${name}]`);
  }

  /** The element that holds the piece on a square, and slides when the piece moves. */
  token(square: string): Locator {
    return this.root.locator(`[data-on=${square}]`);
  }

  /** Clicks or taps an element. */
  async press(locator: Locator): Promise<void> {
    await (this.hasTouch ? locator.tap() : locator.click());
  }

  /** Double-clicks the spot where an element is now, even if the first click moves or removes the element. */
  async doubleClick(locator: Locator): Promise<void> {
    await locator.scrollIntoViewIfNeeded();
    const { x, y } = await centre(locator);
    await this.page.mouse.click(x, y, { clickCount: 2, delay: 80 });
  }

  /** Clicks or taps a point, whatever lies there. */
  async pressAt({ x, y }: Point): Promise<void> {
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Clicks or taps squares in turn. */
  async pressSquares(...squares: string[]): Promise<void> {
    for (const name of squares) await this.press(this.square(name));
  }

  /** Chooses a piece in the open picker. */
  async choose(piece: string): Promise<void> {
    await this.press(this.picker.getByRole("button", { name: piece }));
  }

  /** Drags from a square to a point without letting go. Returns a function that lets go. */
  async startDrag(from: string, to: Point): Promise<() => Promise<void>> {
    await this.square(from).scrollIntoViewIfNeeded();
    const start = await centre(this.square(from));
    const path = [0.25, 0.5, 0.75, 1].map((part) => ({
      x: start.x + (to.x - start.x) * part,
      y: start.y + (to.y - start.y) * part,
    }));
    if (this.hasTouch) {
      const screen = await this.page.context().newCDPSession(this.page);
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
      for (const point of path) {
        await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      return async () => {
        await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      };
    }
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    for (const point of path) await this.page.mouse.move(point.x, point.y);
    return () => this.page.mouse.up();
  }

  async drag(from: string, to: string): Promise<void> {
    const release = await this.startDrag(from, await centre(this.square(to)));
    await release();
  }

  /** Expects these squares, and no others, to have the CSS class `mark`. */
  async expectMarked(mark: string, squares: string[]): Promise<void> {
    const marked = this.root.locator(`.square.${mark}`);
    await expect
      .poll(() => marked.evaluateAll((all) => all.map((square) => square.dataset.square).sort()))
      .toEqual(squares.toSorted());
  }

  /** Expects both the board's `data-fen` attribute and the drawn pieces to match a chess FEN. */
  async expectPosition(fen: string): Promise<void> {
    await expect(this.root).toHaveAttribute("data-fen", fen);
    const drawn = await this.root.locator("[data-on]").evaluateAll((tokens) => {
      const ranks = Array.from({ length: 8 }, () => Array<string>(8).fill("1"));
      for (const token of tokens) {
        const [, color, role] = token.firstElementChild!.classList;
        const letter = role === "knight" ? "n" : role[0];
        const [file, rank] = token.dataset.on!;
        ranks[8 - Number(rank)]["abcdefgh".indexOf(file)] = color === "white" ? letter.toUpperCase() : letter;
      }
      return ranks.map((rank) => rank.join("").replace(/1+/g, (gap) => `${gap.length}`)).join("/");
    });
    expect(drawn).toBe(fen.split(" ")[0]);
  }

  /** Expects the piece on a square to finish sliding, and to be centred on that square. */
  async expectResting(square: string): Promise<void> {
    await expect
      .poll(async () => {
        const piece = await centre(this.token(square));
        const home = await centre(this.square(square));
        return Math.hypot(piece.x - home.x, piece.y - home.y);
      })
      .toBeLessThan(1);
  }
}
