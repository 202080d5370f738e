// Every test runs in Chromium at desktop size. Tags at the end of its title change that:
//
//   @both-sizes  also runs on a phone with a touch screen. Use it when size or touch can change the result:
//                for gestures on the board, checks of layout, and accessibility scans.
//   @phone-only  runs on the phone instead of the desktop.
//   @journey     also runs in Firefox, if the environment variable FIREFOX names its executable.
//   @smoke       is one of the quick tests that `npm run smoke` runs.

import { availableParallelism } from "node:os";
import { type Project, defineConfig } from "@playwright/test";
import { CHROMIUM_OPTIONS } from "./support/chromium";

const DESKTOP_SIZE = { width: 1280, height: 800 };
const PHONE_SIZE = { width: 360, height: 740 };
const MAX_WORKERS = 6;

// Playwright drives an ordinary Firefox over WebDriver BiDi. Versions 1.65 and 1.66 send a command that
// Firefox lacks, so package.json pins 1.64.
const firefox: Project = {
  name: "firefox",
  grep: /@journey/,
  // Firefox is slow to start, so one worker runs all its tests while the others run Chromium's.
  workers: 1,
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.FIREFOX },
    viewport: DESKTOP_SIZE,
  },
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  // Tests often wait for a frame or a timer, so it takes an extra worker to keep the cores busy.
  workers: Math.min(availableParallelism() + 1, MAX_WORKERS),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { launchOptions: CHROMIUM_OPTIONS },
  projects: [
    ...(process.env.FIREFOX ? [firefox] : []),
    { name: "desktop", grepInvert: /@phone-only/, use: { viewport: DESKTOP_SIZE } },
    {
      name: "phone",
      grep: /@both-sizes|@phone-only/,
      use: { viewport: PHONE_SIZE, hasTouch: true, isMobile: true },
    },
  ],
});
