import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { visit } from "./user.mjs";

const AXE = await readFile(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const VIEWS = ["Play", "Watch", "Browse", "Count"];

for (const colorScheme of ["light", "dark"]) {
  const audit = async (user) => {
    await user.page.evaluate(AXE);
    for (const view of VIEWS) {
      await user.press(view, "tab");
      const { violations } = await user.page.evaluate("axe.run({ preload: false })");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${view}, ${id}: ${nodes[0].html}`),
        [],
      );
    }
  };
  const options = { colorScheme, reducedMotion: "reduce" };
  visit(`axe finds no barrier in the ${colorScheme} theme`, "size=7&queens=0,3&forbid=5,5", audit, options);
}

visit(
  "the theme follows the system, and the button overrules it",
  "",
  async (user) => {
    const scheme = () => user.page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    assert.equal(await scheme(), "dark");
    await user.press("Dark theme");
    assert.equal(await scheme(), "light");
  },
  { colorScheme: "dark" },
);

visit(
  "every view fits a small phone, and a tap places a queen",
  "size=12",
  async (user) => {
    await user.page.getByRole("gridcell").nth(5).tap();
    assert.deepEqual(await user.squares("queen"), ["0,5"]);
    for (const view of VIEWS) {
      await user.press(view, "tab");
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 320, view);
    }
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true },
);
