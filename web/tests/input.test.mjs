import assert from "node:assert/strict";
import { PAGE, settled } from "./browser.mjs";
import { visit } from "./user.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

visit("a link brings the same position back", "size=9", async (user) => {
  await user.click("2,5");
  await user.click("0,0", { button: "right" });
  const before = await user.labels();
  assert.equal(user.hash(), "#size=9&queens=2,5&forbid=0,0");
  await user.page.reload();
  await settled(user.page);
  assert.deepEqual(await user.labels(), before);
});

visit("a damaged link gets a message, as text, and an empty board", "", async (user) => {
  const damaged = {
    "size=0": /0/,
    "size=33": /32/,
    "size=eight": /size is a whole number/,
    "size=8&queens=0,3+9,9": /9/,
    "size=8&queens=0,3+2,": /./,
    "size=8&queens=": /queens/,
    "size=8&size=9": /size/,
    "size=8&quee": /quee/,
    "view=dance": /dance/,
    "view=count&size=5x6": /square/,
    "size=8&piece=rook": /piece is queen/,
    "size=%E0%A4%A": /./,
    [`view=${MARKUP}`]: /<img src/,
    [`queens=${MARKUP}`]: /./,
  };
  for (const [hash, cause] of Object.entries(damaged)) {
    await user.page.goto(`${PAGE}#size=5`);
    await user.sees("#play-figure", "10");
    await user.page.goto(`${PAGE}#${hash}`);
    await user.sees("#notice", "This link is damaged");
    assert.match((await user.text("#notice")).split("board. ")[1], cause, hash);
    await user.sees("#play-figure", "92");
    assert.equal(await user.page.locator("img").count(), 0);
  }
});

visit("a board is pasted in any notation", "", async (user) => {
  const texts = [
    "1 3 0 2",
    "[2, 4, 1, 3]",
    "\uFEFFMy board\r\n\r\n. Q . .\r\n. . . Q\r\nQ . . .\r\n. . Q .\r\n",
    "1Q2/3Q/Q3/2Q1",
    "b4 d3 a2 c1",
    '{"n": 4, "columns": [1, 3, 0, 2]}',
    "n,columns\n4,1 3 0 2\n",
  ];
  for (const text of texts) {
    await user.chooseSize(5);
    await user.paste(text);
    assert.equal(user.hash(), "#size=4&queens=0,1+1,3+2,0+3,2", text);
  }
});

visit("a few squares are put on the board on show", "size=10", async (user) => {
  await user.paste("0,3 5,7");
  assert.equal(user.hash(), "#size=10&queens=0,3+5,7");
});

visit("a pasted rectangle is played as one", "", async (user) => {
  await user.paste('{"n": "2x3", "queens": [[0, 0]]}');
  assert.equal(await user.headline(), "1 completion");
  assert.deepEqual(await user.squares("safe"), ["1,2"]);
});

visit("further boards in a text are not dropped in silence", "", async (user) => {
  await user.paste("1 3 0 2\n2 0 3 1\n");
  assert.match(await user.text("#notice"), /first of 2 boards/);
});

visit(
  "a text that is refused stays in the dialog, with the cause, as text",
  "size=6&queens=0,1",
  async (user) => {
    const large = [...Array(40).keys()].join(" ");
    for (const [text, cause] of [
      [`1 3 ${MARKUP} 2`, /line 1/i],
      ["", /no board/],
      [large, /32/],
    ]) {
      await user.paste(text);
      assert.match(await user.text("#paste-problem"), cause);
      assert.equal(await user.page.getByRole("textbox").inputValue(), text);
      assert.equal(await user.page.locator("img").count(), 0);
      await user.press("Cancel");
    }
    assert.equal(user.hash(), "#size=6&queens=0,1");
  },
);

visit("pasting anywhere on the page opens the board in Play", "view=count&size=5", async (user) => {
  await user.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "2 0 3 1");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await user.sees("#play-figure", "Solved");
  assert.equal(user.hash(), "#size=4&queens=0,2+1,0+2,3+3,1");
});
