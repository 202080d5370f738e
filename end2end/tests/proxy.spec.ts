import { boardsOf, joinAt, openClubPage } from "../support/club";
import { expect, test } from "../support/fixtures";
import { playAlternately } from "../support/friends";
import { freePort, startNginx } from "../support/nginx";

// The proxy's certificate is one that the test has just made.
test.use({ ignoreHTTPSErrors: true });
test.skip(!process.env.HOPLITE_NGINX, "HOPLITE_NGINX names no nginx");

test("a tournament is played through nginx with TLS, set up as the manual says", async ({
  page,
  context,
  game: host,
  server,
  newVisitor,
}) => {
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  await server.kill();
  server.flags.push("--public-url", origin);
  await server.start();
  const stopNginx = await startNginx(port, server.url);
  try {
    const socket = page.waitForEvent("websocket");
    await openClubPage(host, `${origin}${server.ownerPath}?club`);
    expect((await socket).url()).toBe(`wss://localhost:${port}/api/live`);
    await host.pressButtons("New tournament");
    await page.getByLabel("Round robin").check();
    await host.pressButtons("Create the tournament");
    await expect(page.locator(".address")).toHaveText(new RegExp(`^${origin}/tournament/\\w+$`));

    const guest = await newVisitor();
    await joinAt(guest, page.url(), "Guest", "Join");
    await joinAt(host, page.url(), "Host", "Join");
    await host.pressButtons("Start round 1");
    const [pair] = await boardsOf([host, guest]);
    await playAlternately(pair, "e2e4 e7e5");
    await guest.pressButtons("Resign", "Yes, resign");
    await page.getByRole("link", { name: "Back to the tournament" }).click();
    await expect(page.locator(".podium [data-rank='1']")).toContainText("Host");

    const secrets = (await context.cookies(origin)).filter(({ httpOnly }) => httpOnly);
    expect(secrets.map(({ secure }) => secure)).toEqual([true, true]);
    expect((await guest.page.request.get(`${origin}/backup`)).status()).toBe(403);
    await Promise.all([page.close(), guest.page.close()]);
  } finally {
    await stopNginx();
  }
});
