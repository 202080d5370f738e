import { type Project, defineConfig } from "@playwright/test";

// An ordinary Firefox, over WebDriver BiDi. Playwright 1.65 and 1.66 send a command that it lacks, so 1.64 is pinned.
const firefox: Project = {
  name: "firefox",
  grep: /@journey/,
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.FIREFOX },
    viewport: { width: 1280, height: 800 },
  },
};

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] },
  },
  projects: [
    { name: "desktop", grepInvert: /@touch/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grepInvert: /@desktop/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
    ...(process.env.FIREFOX ? [firefox] : []),
  ],
});
