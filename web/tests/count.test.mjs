import assert from "node:assert/strict";
import { published, settled } from "./browser.mjs";
import { solutions, visit } from "./user.mjs";

const term = (sequence, n) => published(sequence, n).toLocaleString("en");

visit("the table from 1 to 12 has the published terms", "view=count&size=1..12", async (user) => {
  const expected = [...Array(12).keys()].flatMap((row) => [
    term("A000170", row + 1),
    term("A002562", row + 1),
  ]);
  assert.deepEqual(await user.page.locator("#size-rows td").allTextContents(), expected);
});

visit(
  "each subtree shows the solutions that start with its two queens",
  "view=count&size=9",
  async (user) => {
    assert.equal(await user.headline(), "352 solutions");
    assert.match(await user.text("#count-units"), /^(\d+) of \1 subtrees$/);
    const cells = await user.page.locator("#subtree-table tr + tr td").allTextContents();
    const all = solutions(9);
    const expected = [...Array(81).keys()].map((index) => {
      const [first, second] = [Math.floor(index / 9), index % 9];
      const starting = all.filter((columns) => columns[0] === first && columns[1] === second);
      return Math.abs(first - second) > 1 ? `${starting.length}` : "";
    });
    assert.deepEqual(cells, expected);
  },
);

visit(
  "the colour engine counts larger boards, and the subtrees agree",
  "view=count&size=15",
  async (user) => {
    assert.equal(await user.text("#count-figure"), term("A000170", 15));
    assert.match(
      await user.text("#count-detail"),
      new RegExp(`^${term("A002562", 15)} unique.*colour engine`),
    );
    await user.press("Count again by subtrees");
    assert.match(await user.text("#subtree-note"), new RegExp(`They add up to ${term("A000170", 15)}`));
    await user.chooseSize(16);
    await settled(user.page);
    assert.equal(await user.text("#count-figure"), term("A000170", 16));
  },
);

visit("a long count waits to be asked, shows progress, and stops", "view=count&size=20", async (user) => {
  assert.match(await user.headline(), /^About [\d.]+ (second|minute)s? in this tab/);
  await user.page.getByRole("button", { name: "Count", exact: true }).click();
  await user.sees("#count-units", /^[1-9][\d,]* of [\d,]+ blocks/);
  await user.press("Stop");
  assert.match(await user.headline(), /Stopped/);
  const stopped = await user.text("#count-units");
  await user.page.waitForTimeout(500);
  assert.equal(await user.text("#count-units"), stopped);
  await user.chooseSize(8);
  await user.sees("#count-figure", "92");
});

for (const size of [24, 32]) {
  visit(
    `size ${size} gets a time and the command in place of a count`,
    `view=count&size=${size}`,
    async (user) => {
      assert.match(await user.headline(), /^About [\d.,]+ (hour|day|year)s? in this tab/);
      assert.match(await user.text("#count-command"), new RegExp(`^queenside ${size}`));
      assert.equal(await user.page.getByRole("button", { name: "Count", exact: true }).count(), 0);
    },
  );
}
