import { readFile } from "node:fs/promises";
import { expectNoViolations } from "../support/axe";
import { centre } from "../support/board";
import { expect, test } from "../support/fixtures";
import type { GamePage } from "../support/game";

const FORK = "3q3k/6pp/8/4N3/8/8/P6P/R5K1 w - - 0 1";
const LINES = '[StudyName "My lines"]\n\n1. d4 Nf6 (1... d5 2. Bf4) 2. c4 *';

async function createStudy(author: GamePage, url: string, name: string, text: string): Promise<void> {
  await author.page.goto(`${url}/studies`);
  await expect(author.page.getByRole("main")).toHaveAttribute("data-ready");
  await author.pressButtons("New study");
  await fillChapter(author, name, text);
}

async function fillChapter(author: GamePage, name: string, text: string): Promise<void> {
  const dialog = author.page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Name" }).fill(name);
  await dialog.getByRole("textbox", { name: "A FEN" }).fill(text);
  await dialog.getByLabel("Standard chess").check();
  const before = author.page.url();
  await author.pressButtons("Create");
  await expect(author.page).not.toHaveURL(before);
  await author.waitUntilHydrated();
}

test.describe("on a shared server", () => {
  test.use({ flags: ["--public-url", "http://club.example.org"] });

  test("an author writes a lesson, and sees that a guest has solved it @both-sizes", async ({
    page,
    game: author,
    server,
    newVisitor,
  }) => {
    await createStudy(author, server.url, "<b>Forks</b>", FORK);
    const comment = page.getByRole("textbox", { name: "Comment", exact: true });
    await comment.fill("Two pieces can be forked.");
    await author.pressButtons("Draw in red");
    await author.board.pressSquares("d8");
    await author.pressButtons("Draw in red");
    await author.playInTurn("e5f7 h8g8 f7d8");
    await author.pressButtons("Start position");
    await author.playInTurn("e5c6");
    await author.pressButtons("Mistake");
    await comment.fill("The queen just steps away.");
    await author.pressButtons("Chapters");
    await page.getByRole("checkbox", { name: "Lesson" }).check();
    await expectNoViolations(page);
    await author.pressButtons("Done");
    await expect(page.getByRole("link", { name: "Solve" })).toBeVisible();
    await expect(author.button("Saved")).toBeVisible();
    await expectNoViolations(page);
    await author.pressButtons("Share");
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    const link = await page.getByRole("textbox", { name: "A link to read" }).inputValue();

    const pupil = await newVisitor();
    await pupil.visit(new URL(link).pathname);
    await expect(pupil.page.getByText("Two pieces can be forked.")).toBeVisible();
    await expect(pupil.page.locator(".drawn.circle")).toHaveCount(1);
    await expect(pupil.page.getByRole("main")).not.toContainText("Nf7");
    await expect(pupil.page.getByRole("switch", { name: "Engine" })).toBeHidden();
    await expect(pupil.page.getByText("The author sees your name")).toBeVisible();
    await pupil.page.getByRole("textbox", { name: "Your name" }).fill("Pat");
    await pupil.pressButtons("Save");
    await pupil.play("e5c6");
    await expect(pupil.status).toHaveText("The queen just steps away.");
    await pupil.board.expectPosition(FORK);
    await pupil.play("e5f7");
    await expect(pupil.status).toContainText("h8 to g8");
    await pupil.play("f7d8");
    await expect(pupil.status).toHaveText("Well done.");
    await expectNoViolations(pupil.page);
    await expect(page.getByRole("row", { name: "Pat" })).toContainText("Solved, 1 slip");

    await pupil.page.getByRole("link", { name: "Analyse" }).click();
    await expect(pupil.moves).toHaveText([/Nf7\+/, /Nc6\?/, /Kg8/, /Nxd8/]);
  });

  test("a class follows the author's board from chapter to chapter, until a pupil stops following", async ({
    page,
    game: author,
    server,
    newVisitor,
  }) => {
    await createStudy(author, server.url, "", LINES);
    const pupil = await newVisitor();
    await pupil.visit(new URL(page.url()).pathname);
    await author.pressButtons("Share");
    await page.getByRole("checkbox", { name: "Show my board live" }).check();
    await author.pressButtons("Close");
    await author.playInTurn("d2d4 e7e6");
    await pupil.board.expectPosition((await author.board.root.getAttribute("data-fen"))!);
    await page.getByRole("textbox", { name: "Comment", exact: true }).fill("A French is coming.");
    await expect(pupil.page.getByRole("group", { name: "Moves" })).toContainText("A French is coming.");

    await author.pressButtons("Chapters", "New chapter");
    await fillChapter(author, "The fork", FORK);
    await pupil.board.expectPosition(FORK);
    await pupil.page.getByRole("checkbox", { name: "Follow the author's board" }).uncheck();
    await author.playInTurn("e5f7");
    await expect(pupil.moves).toHaveText(["Nf7+"]);
    await pupil.board.expectPosition(FORK);

    // In a lesson, the class solves until the author shows a move.
    await author.pressButtons("Start position", "Chapters");
    await page.getByRole("checkbox", { name: "Lesson" }).last().check();
    await author.pressButtons("Done");
    await expect(page.getByRole("link", { name: "Solve" })).toBeVisible();
    await pupil.page.getByRole("checkbox", { name: "Follow the author's board" }).check();
    await pupil.page.reload();
    await expect(pupil.status).toHaveText("Find the move for White.");
    await author.pressButtons("Next move");
    await expect(pupil.board.root).toHaveAttribute("data-fen", /^3q3k\/5Npp/);
  });
});

test("a reload while a save is unanswered keeps the work in its chapter", async ({ page, game, server }) => {
  await createStudy(game, server.url, "One tab", "");
  const address = new URL(page.url());
  let hasArrived = false;
  await page.route("**/api/save_study", async (route) => {
    await route.fetch();
    hasArrived = true;
  });
  await game.playInTurn("e2e4 e7e5");
  await expect.poll(() => hasArrived).toBe(true);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await expect(game.moves).toHaveText(["e4", "e5"]);
  await expect(game.button("Saved")).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Chapter" })).toHaveText("1. One tab");
  expect(new URL(page.url()).pathname).toBe(address.pathname);
});

test("two tabs on one chapter keep each other's work", async ({ page, game, server, context }) => {
  await createStudy(game, server.url, "Two tabs", "");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".board")).toHaveAttribute("data-ready");
  await game.playInTurn("e2e4");
  await other.getByRole("group", { name: "Moves" }).getByRole("button", { name: "e4" }).click();
  await other.getByRole("button", { name: "Good move" }).click();
  await expect(game.moves).toHaveText(["e4!"]);
});

test("arrows go in and out as PGN, and into a picture", async ({ page, game, board, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await game.visit("/analysis");
  await game.pressButtons("Open");
  await page.getByRole("textbox", { name: "A FEN or a PGN" }).fill("{ [%cal Be2e4] } 1. e4 *");
  await game.pressButtons("Analyse");
  await expect(page.locator(".drawn.arrow")).toHaveCount(1);
  const [from, to] = [await centre(board.square("g1")), await centre(board.square("f3"))];
  await page.keyboard.down("Shift");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(to.x, to.y);
  await page.mouse.up({ button: "right" });
  await page.keyboard.up("Shift");

  await game.pressButtons("Export", "Copy PGN");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("[%cal Be2e4,Rg1f3]");
  for (const [format, content] of [
    ["SVG", /rotate\(-90\.0\)/],
    ["PNG", /^.PNG/],
  ] as const) {
    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: format }).click();
    expect(await readFile(await (await downloading).path(), "latin1")).toMatch(content);
  }
});

test("a position from the editor and a file join one study, which prints with its answers apart", async ({
  page,
  game,
}) => {
  await game.visit(`/editor?variant=chess&fen=${encodeURIComponent(FORK)}`);
  await expect(game.button("To study")).not.toHaveAttribute("aria-disabled");
  await game.pressButtons("To study");
  await page.getByRole("textbox", { name: "The study's name" }).fill("Homework");
  await game.pressButtons("Add", "Chapters", "New chapter");
  await page.getByLabel("Or a file").setInputFiles({
    name: "lines.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(LINES),
  });
  await expect(page.getByRole("combobox", { name: "Chapter" })).toHaveText(/1\. Homework2\./);
  await expect(game.moves).toHaveCount(5);
  await page.reload();
  await game.waitUntilHydrated();
  await game.pressButtons("Share");
  await page.getByRole("link", { name: "Worksheet" }).click();
  await expect(page.getByRole("img", { name: "The position" })).toHaveCount(2);
  await expect(page.locator(".answers")).toContainText("1. d4 Nf6 2. c4");
  await expectNoViolations(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(page.locator(".answers")).toHaveCSS("break-before", "page");
});

test.describe("across a restart", () => {
  test.use({ expectedErrors: /WebSocket|ERR_CONNECTION/ });

  test("a repertoire goes on where it was left @both-sizes", async ({ page, game, server }) => {
    await createStudy(game, server.url, "", LINES);
    await page.getByRole("link", { name: "Practise" }).click();
    await expect(game.status).toContainText("Play your move for White.");
    await game.play("d2d4");
    await expect(game.status).toContainText("g8 to f6");
    await game.play("c2c4");
    await expect(game.status).toHaveText("That line is done.");
    await expectNoViolations(page);

    await server.kill();
    await server.start();
    await game.visit("/");
    await page.getByRole("link", { name: "Your lines 1 new move" }).click();
    await expect(game.status).toContainText("d7 to d5");
    await game.pressButtons("Show me");
    await expect(game.status).toHaveText("Play Bf4.");
    await game.play("c1f4");
    await game.pressButtons("Next line");
    await expect(game.status).toContainText("d7 to d5");
    await game.typeMove("Bf4");
    await expect(game.status).toContainText("Nothing more is due today.");
  });
});

test("an opening of the theory is practised from the explorer", async ({ page, game }) => {
  await game.visit("/analysis?variant=checkers&moves=11-15&explore");
  await game.pressButtons("as White");
  await expect(game.status).toContainText("Play your move for White.");
  await expect(page).toHaveURL(/\/study\/\w+\/practice$/);
});

test("a review offers to add the line with which the opponent left the repertoire", async ({
  page,
  game,
  server,
}) => {
  await server.call("save_profile", { name: "Me" });
  const study = await server.call("import_study", { pgn: LINES });
  await server.call("practice", { subject: { repertoire: study.id } });
  const id = await server.import('[White "Me"]\n[Black "Other"]\n\n1. d4 f5 2. g3 1-0');
  await game.visit(`/analysis/${id}?review=1`);
  await page.getByRole("button", { name: "Add 1… f5 2. g3" }).click();
  await expect(page.getByText("Added 1… f5 2. g3.")).toBeVisible();
  await page.getByRole("link", { name: "My lines" }).click();
  await expect(game.moves.last()).toHaveText("c4");
  await expect(page.getByRole("group", { name: "Moves" })).toContainText("1… f52. g3");
});

test("an ending takes back a move that spoils it, and is ticked once solved @both-sizes", async ({
  page,
  game,
}) => {
  await game.visit("/learn/endings?ending=square");
  await game.play("g5g4");
  await expect(game.status).toContainText("This loses an ending that was a draw");
  await expectNoViolations(page);
  await game.visit("/learn/endings?ending=bishop-saves");
  await game.play("b3c3b");
  await expect(game.status).toContainText("Hold the draw for 11 more moves.");
  await game.play("c3h8");
  await expect(game.status).toHaveText("Well done.");
  await page.getByRole("link", { name: "Next ending" }).click();
  await expect(page.getByRole("heading", { name: "The move" })).toBeVisible();
  await expect(page.getByRole("link", { name: "The bishop saves the game , finished" })).toBeVisible();
});
