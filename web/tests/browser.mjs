// Opens the built page from disk in a real browser, for the tests, the benchmark and the screenshot.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/queenside.html", import.meta.url);

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) {
    throw new Error("install chromium, or set CHROMIUM to the path of Chrome or Chromium");
  }
  return chromium.launch({ executablePath });
}

/** Waits until no calculation is under way. */
export function settled(page) {
  return page.locator('[aria-busy="true"]').first().waitFor({ state: "detached", timeout: 60_000 });
}

/** A term from the project's copies of OEIS b-files. */
export function published(sequence, n) {
  const terms = readFileSync(new URL(`../../tests/data/oeis/${sequence}.txt`, import.meta.url), "utf8");
  return BigInt(terms.match(new RegExp(`^${n} (\\d+)`, "m"))[1]);
}
