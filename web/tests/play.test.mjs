import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { settled } from "./browser.mjs";
import { solutions, visit } from "./user.mjs";

async function assertCounts(user, completions) {
  const safe = (await user.labels())
    .map((label) => label.match(/^(\d+),(\d+), safe, (\d+) comp/))
    .filter(Boolean);
  assert.equal(safe.length, (await user.squares("safe")).length);
  for (const [label, row, column, count] of safe) {
    assert.equal(
      Number(count),
      completions.filter((columns) => columns[row] === Number(column)).length,
      label,
    );
  }
  assert.match(await user.headline(), new RegExp(`^${completions.length} `));
}

visit("every square counts the completions through it, move after move", "", async (user) => {
  await assertCounts(user, solutions(8));
  await user.click("4,2");
  const through = solutions(8).filter((columns) => columns[4] === 2);
  await assertCounts(user, through);
  assert.equal((await user.squares("attacked")).length, 25);
  await user.press("Forbid", "radio");
  await user.click("0,4");
  await user.click("7,0", { button: "right" });
  assert.deepEqual(await user.squares("forbidden"), ["0,4", "7,0"]);
  await assertCounts(
    user,
    through.filter((columns) => columns[0] !== 4 && columns[7] !== 0),
  );
});

visit(
  "conflicts are named, drawn and marked, and go with the queen",
  "size=8&queens=0,0+5,1",
  async (user) => {
    await user.click("3,3");
    assert.equal(await user.headline(), "2 conflicts");
    assert.match(await user.text("#play-detail"), /0,0 and 3,3/);
    assert.deepEqual(await user.squares("in conflict"), ["0,0", "3,3", "5,1"]);
    assert.equal(await user.page.locator("#play-board .lines path").count(), 2);
    assert.equal(await user.page.locator("#play-board .tile").count(), 0);
    await user.click("3,3");
    assert.deepEqual(await user.squares("in conflict"), []);
  },
);

visit("undo takes back moves, resets and changes of size", "size=6", async (user) => {
  await user.click("0,1");
  await user.press("Reset");
  await user.press("Larger board");
  assert.equal(await user.headline(), "40 solutions");
  for (const hash of ["#size=6", "#size=6&queens=0,1", "#size=6"]) {
    await user.press("Undo");
    assert.equal(user.hash(), hash);
  }
  assert.ok(await user.page.getByRole("button", { name: "Undo" }).isDisabled());
});

visit("following the hints leads out of a dead end to a solution", "size=6&queens=0,1+2,2", async (user) => {
  assert.equal(await user.headline(), "0 completions");
  for (let move = 0; move < 6; move++) {
    await user.press("Hint");
    await user.sees("#advice", move === 0 ? "Take the queen off 2,2" : "Try");
    await user.click((await user.squares("hint"))[0]);
  }
  assert.match(await user.headline(), /Solved/);
});

visit("random completions keep the start, and differ", "size=12&queens=3,3&forbid=0,1", async (user) => {
  const seen = new Set();
  for (let draw = 0; draw < 4; draw++) {
    await user.press("Random completion");
    await user.page.locator("#advice:empty").waitFor({ state: "attached" });
    await user.sees("#play-figure", "Solved");
    assert.ok((await user.squares("queen")).includes("3,3"));
    assert.deepEqual(await user.squares("forbidden"), ["0,1"]);
    seen.add(user.hash());
  }
  assert.ok(seen.size > 1);
});

visit("a board with no solution says so", "size=3", async (user) => {
  assert.equal(await user.headline(), "0 solutions");
  await user.press("Random completion");
  await user.sees("#advice", "no completion");
});

visit(
  "a board too large to count gives a time and a command, and still plays",
  "size=30&queens=4,4",
  async (user) => {
    assert.match(await user.text("#play-detail"), /would take (about|more than) [\d.,]+ \w+/);
    assert.equal(await user.text("#play-command"), "queenside heatmap 30 --place 4,4");
    await user.press("Hint");
    await user.sees("#advice", "can be completed");
    await user.press("Random completion");
    await user.sees("#play-figure", "Solved");
  },
);

visit("a new click cancels the old work, and its answer never shows", "size=4", async (user) => {
  const shown = await user.page.evaluate(async () => {
    const [list, figure] = ["#play-size select", "#play-figure"].map((query) =>
      document.querySelector(query),
    );
    const shown = [];
    new MutationObserver(() => shown.push(`${list.value}: ${figure.textContent}`)).observe(figure, {
      childList: true,
    });
    for (const size of [11, 24, 10, 13, 9, 12, 6]) {
      list.value = size;
      list.dispatchEvent(new Event("change"));
      shown.push(`tiles: ${document.querySelectorAll("#play-board .tile").length}`);
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return shown;
  });
  const right = ["tiles: 0", "11: 2,680", "10: 724", "13: 73,712", "9: 352", "12: 14,200", "6: 4"];
  assert.deepEqual(
    shown.filter((text) => !text.endsWith("…") && !right.includes(text)),
    [],
  );
  await settled(user.page);
  await assertCounts(user, solutions(6));
});

visit("the keyboard plays the whole game", "size=4", async (user) => {
  await user.page.getByRole("radio", { name: "Queen" }).focus();
  const keys =
    "Tab x ArrowRight Enter ArrowDown End Space ArrowRight ArrowDown Home Enter ArrowDown Enter Delete";
  for (const key of `${keys} Control+z Control+z ArrowRight ArrowRight Enter`.split(" ")) {
    await user.page.keyboard.press(key);
  }
  await user.sees("#play-figure", "Solved");
  assert.equal(user.hash(), "#size=4&queens=0,1+1,3+2,0+3,2&forbid=0,0");
  await user.page.getByRole("tab", { name: "Play" }).press("ArrowRight");
  assert.ok(await user.page.getByRole("tabpanel", { name: "Watch" }).isVisible());
});

for (const [kind, queens, words] of [
  ["a heat map", "0,3", /18 completions/],
  ["a board with conflicts", "0,3+1,3", /2 queens/],
]) {
  visit(`${kind} is saved as SVG`, `size=8&queens=${queens}`, async (user) => {
    const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("Save SVG")]);
    assert.equal(download.suggestedFilename(), "queens-8.svg");
    const parse = (text) =>
      new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg > title").textContent;
    assert.match(await user.page.evaluate(parse, await readFile(await download.path(), "utf8")), words);
  });
}
