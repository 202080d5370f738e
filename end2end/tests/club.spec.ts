import { expectNoViolations } from "../support/axe";
import { boardsOf, joinAt, openClubPage } from "../support/club";
import { expect, test } from "../support/fixtures";
import { playAlternately } from "../support/friends";
import type { GamePage } from "../support/game";

const FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4";

test("a private server's club says how to share", async ({ page, game, server }) => {
  await openClubPage(game, `${server.url}/club`);
  await expect(page.getByText("hoplite --share --open")).toBeVisible();
});

test.describe("on a shared server", () => {
  test.use({ flags: ["--public-url", "http://club.example.org"], expectedErrors: /status of 409|WebSocket/ });

  test("a challenge reaches a member on another page, and its result counts @both-sizes", async ({
    page,
    game: ann,
    server,
    newVisitor,
  }) => {
    const bob = await newVisitor();
    await joinAt(ann, `${server.url}/club`, "Ann", "Join the club");
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    await openClubPage(bob, `${server.url}/club`);
    await bob.page.getByRole("textbox", { name: "Your name" }).fill("ann");
    await bob.pressButtons("Join the club");
    await expect(bob.page.getByText("The name 'ann' is already taken.")).toBeVisible();
    await joinAt(bob, `${server.url}/club`, "<b>Bob</b>", "Join the club");
    await bob.page.getByRole("link", { name: "Learn" }).click();

    await ann.pressButtons("Challenge <b>Bob</b>");
    await page.getByRole("dialog").getByLabel("Standard chess").check();
    await expectNoViolations(page);
    await ann.pressButtons("Send the challenge");
    await expect(bob.page.locator(".toast")).toContainText("Ann challenges youStandard chess · 5+3");
    await bob.pressButtons("Accept");
    const [[white, black]] = await boardsOf([ann, bob]);
    await playAlternately([white, black], FOOLS_MATE);
    await expect(black.page.locator(".new-rating")).toHaveText("Your club rating 1662 +162");

    await page.getByRole("link", { name: "Back to the club" }).click();
    const leaderboard = page.getByRole("region", { name: "Leaderboard" });
    await expect(leaderboard.getByRole("row").nth(1)).toContainText("1662?1 / 0 / 0");
    await expectNoViolations(page);
    await leaderboard.getByRole("button", { name: "Ann" }).click();
    await expect(page.getByRole("dialog").getByRole("rowheader")).toHaveText("<b>Bob</b>Standard chess");
  });

  test("the owner renames a member, moves them to a new phone in mid-game, and closes the club", async ({
    page,
    game: owner,
    server,
    newVisitor,
  }) => {
    await openClubPage(owner, `${server.url}${server.ownerPath}?club`);
    const [ann, bob, newPhone] = [await newVisitor(), await newVisitor(), await newVisitor()];
    await joinAt(ann, `${server.url}/club`, "Ann", "Join the club");
    await joinAt(bob, `${server.url}/club`, "Rude name", "Join the club");
    await owner.pressButtons("Rude name");
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("Bob");
    await owner.pressButtons("Rename");
    await expect(ann.button("Challenge Bob")).toBeVisible();
    await ann.pressButtons("Challenge anyone", "Send the challenge");
    await bob.pressButtons("Accept");
    await boardsOf([ann, bob]);
    await expect(page.locator(".mini")).toContainText("Ann");

    await page.getByLabel("Closed to newcomers").check();
    await openClubPage(newPhone, `${server.url}/club`);
    await expect(newPhone.page.getByText("The club is closed to newcomers.")).toBeVisible();
    await owner.pressButtons("Ann", "Move to a new phone");
    const link = new URL((await page.getByRole("dialog").locator(".address").textContent())!);
    await newPhone.page.goto(server.url + link.pathname + link.search);
    await expect(newPhone.page).toHaveURL(bob.page.url());
    await expect(newPhone.button("Resign")).toBeVisible();
    await owner.pressButtons("Remove", "Yes, remove");
    await expect(owner.button("Ann")).toBeHidden();
  });

  test("a whole tournament on phones, with the wall open and the server killed in a round @phone-only", async ({
    page,
    game: organiser,
    server,
    newVisitor,
  }) => {
    test.slow();
    await openClubPage(organiser, `${server.url}${server.ownerPath}?club`);
    await organiser.pressButtons("New tournament");
    await page.getByRole("dialog").getByLabel("Standard chess").check();
    await expectNoViolations(page);
    await organiser.pressButtons("Create the tournament");
    await expect(page).toHaveURL(/\/tournament\/\w+$/);
    const address = page.url();
    await organiser.pressButtons("Start round 1");
    await expect(page.getByText("A round needs at least 2 players")).toBeVisible();

    const wall = await newVisitor();
    await wall.page.setViewportSize({ width: 1280, height: 720 });
    let sockets = 0;
    wall.page.on("websocket", () => sockets++);
    await openClubPage(wall, `${address}/wall`);
    await expect(wall.page.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
    const players: GamePage[] = [];
    for (const name of ["Ann", "Bob", "Cat", "Dan"]) {
      players.push(await newVisitor());
      await joinAt(players.at(-1)!, address, name, "Join");
    }

    await organiser.pressButtons("Start round 1");
    await expect(page.getByText("4 players can play 3 at most, not 5")).toBeVisible();
    await page.getByLabel("Number of rounds").selectOption("2");
    await expect(wall.page.getByText("Swiss, 2 rounds")).toBeVisible();
    await organiser.pressButtons("Start round 1");
    const firstRound = await boardsOf(players);
    for (const pair of firstRound) await playAlternately(pair, "f2f3 e7e5");
    await expect(players[0].button("Takeback")).toBeHidden();
    await expect(players[0].button("Evaluation")).toBeDisabled();
    await expect(wall.page.locator(".mini[data-ply='2']")).toHaveCount(2);
    await expect(wall.page.locator(".mini .running")).toHaveText([/^[45]:\d\d$/, /^[45]:\d\d$/]);
    for (const part of await wall.page.locator(".mini, .qr").all())
      await expect(part).toBeInViewport({ ratio: 1 });
    expect((await wall.page.locator(".mini .diagram").first().boundingBox())!.height).toBeGreaterThan(350);
    await expectNoViolations(wall.page);
    expect(sockets).toBe(1);

    await server.kill();
    await server.start();
    await players[0].page.reload();
    await players[0].waitUntilHydrated();
    for (const pair of firstRound) {
      for (const player of pair) await expect(player.notices).toHaveText("");
      await playAlternately(pair, "g2g4 d8h4");
    }
    await players[0].page.getByRole("link", { name: "Back to the tournament" }).click();
    await expect(players[0].status).toHaveText("Round 1 of 2 is over.");

    // Dan's phone has no network while the second round is paired.
    await players[3].page.context().setOffline(true);
    await organiser.pressButtons("Start round 2");
    await expect(wall.status).toHaveText("Round 2 of 2: 2 games to finish.");
    await players[3].page.context().setOffline(false);
    const [top] = (await boardsOf(players)).filter((pair) => pair.includes(players[1]));
    await playAlternately(top, FOOLS_MATE);
    await page.getByLabel("Result of board 2").selectOption("Draw");
    await expect(players[0].status).toContainText("Entered by the organiser");

    await expect(wall.page.getByRole("list", { name: "Podium" }).locator("[data-rank='1']")).toContainText(
      "2 points",
    );
    await expect(page.getByRole("group", { name: "Crosstable" }).getByRole("row")).toHaveCount(5);
    await expectNoViolations(page);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "The crosstable, as CSV" }).click();
    expect((await download).suggestedFilename()).toBe("Club-night.csv");
  });
});
