import type { LaunchOptions } from "@playwright/test";

/**
 * Each test opens a new window, for which Chromium would load the address bar's pop-ups and start a spare
 * renderer process. No test uses them, and they cost nearly as much processor time as a short test.
 */
const UNUSED_FEATURES = [
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
];

/** Chromium obeys only the last `--disable-features`, so ours must repeat the features in Playwright's. */
const FEATURES_THAT_PLAYWRIGHT_DISABLES = [
  "AimEnabled",
  "AutoDeElevate",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "BlockOriginHeaderModificationOnRedirect",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "GlobalMediaControls",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
  "Translate",
];

/** Launches the Chromium that the environment variable CHROMIUM names, or else Playwright's own. */
export const CHROMIUM_OPTIONS: LaunchOptions = {
  executablePath: process.env.CHROMIUM,
  args: [
    `--disable-features=${[...UNUSED_FEATURES, ...FEATURES_THAT_PLAYWRIGHT_DISABLES].join(",")}`,
    // The pages are flat, so drawing them directly is cheaper than emulating a graphics card.
    "--disable-gpu",
    "--disable-software-rasterizer",
  ],
};
