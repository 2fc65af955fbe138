// The page says what is true, and opens what it is given, over both transports.

import assert from "node:assert/strict";
import { it } from "node:test";
import { oneOrBoth, PEOPLE, suite } from "./player.js";

const SGF = "(;GM[4]SZ[15]PB[Åse]PW[Bo];B[hh](;W[ii]C[<b>Indirect</b>];B[hi])(;W[hg]))";

for (const transport of oneOrBoth("site")) {
  suite(transport, ({ open }) => {
    it("warns that no game leads to a position, and lets it be played", async () => {
      const player = await open(PEOPLE);
      for (const [position, counts] of [
        ["7/7/7/2xx3/2oox2/1oxxoxx o", "Red has 7, Yellow has 4, and Yellow is to move"],
        ["7/7/3o3/2xx3/2oox2/1oxxox1 x", "Red has 6, Yellow has 5, and Red is to move"],
      ]) {
        await player.paste(position);
        await player.sees("#note", `No game leads here: ${counts}.`);
        await player.press("Set up");
        await player.stage("editing");
        await player.sees("#note", counts);
        await player.press("Play from here");
        await player.stage("person");
      }
      await player.press("Analyse");
      await player.sees("#warning", "No game leads here");
      await player.drop("1");
    });

    it("keeps the side to move from one Set up to the next, and names two lines in its own terms", async () => {
      const player = await open(PEOPLE);
      const choose = (group, name) => player.page.locator(group).getByRole("radio", { name }).check();
      await player.press("Set up");
      await choose("#edit-side", "Yellow");
      await player.press("Play from here");
      await player.sees("#status", "Yellow’s turn");
      await player.press("Set up");
      await player.stage("editing");
      const put = async (side, columns) => {
        await choose("#brush", side);
        for (const column of columns) await player.page.keyboard.press(column);
      };
      await put("Red", "1");
      await put("Yellow", "2");
      await player.sees("#note", "Red has 1, Yellow has 1, and Yellow is to move");
      await put("Red", "111");
      await put("Yellow", "222");
      await player.select("Language", "nb");
      await player.press("Spill herfra");
      await player.sees("[role=alert]", "begge sider har en rekke, Rød fra kolonne 1 og Gul fra kolonne 2.");
    });

    it("says when a hint is not proven", async () => {
      const player = await open("?game=gomoku&pos=h8");
      await player.press("Hint");
      await player.sees("#note", "A best guess, not proven.");
    });

    it("congratulates only the person who won", async () => {
      const player = await open("?x=hard&o=human&pos=121212");
      await player.stage("over");
      await player.pick("Red");
      await player.sees("#score", /You.*Hard/s);
      assert.equal(await player.status.innerText(), "Red wins");
      await player.paste("121212");
      await player.ply(6);
      await player.drop("1");
      assert.equal(await player.status.innerText(), "Red wins. Well played!");
      await player.visit("?pos=2121212");
      assert.equal(await player.status.innerText(), "Red wins");
    });

    it("shows a remark for as long as it is true", async () => {
      const player = await open(`${PEOPLE}&game=trinity&pos=e8+a4+d7`);
      assert.equal(await player.page.locator(".cell.last").count(), 2);
      await player.press("e7");
      await player.sees("#note", /^Red’s bomb on e7 took \d stones/);
      await player.press("Undo");
      await player.ply(3);
      assert.doesNotMatch(await player.text("#note"), /bomb/);
      await player.paste("?pos=444444");
      await player.press("Column 4");
      await player.sees("#note", "Column 4 is full.");
      await player.press("New game");
      await player.ply(0);
      assert.match(await player.text("#note"), /^Get 4 in a row/);
    });

    it("opens its link to an empty board, and a link with a full stop after it", async () => {
      const player = await open("?pos=4453.");
      await player.ply(4);
      const address = new URL(".", player.page.url()).href;
      await player.paste(`${address}?game=trinity.`);
      await player.page.waitForURL(/game=trinity$/);
      await player.paste(address);
      await player.page.waitForURL(address);
      assert.ok(await player.page.locator("#fault").isHidden());
    });

    it("opens a record that is dropped, pasted or chosen, and saves it as SGF with its variations", async () => {
      const player = await open(PEOPLE);
      const { page } = player;
      const dataTransfer = await page.evaluateHandle((text) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "game.sgf"));
        return data;
      }, SGF);
      await page.dispatchEvent("#board", "drop", { dataTransfer });
      await player.lists("h8 i9 | >h7 | h9");
      await player.press("One move back");
      await player.sees("#comment", "<b>Indirect</b>");
      await player.sees("#saved", "Gomoku · Åse – Bo");
      const [name, text] = await player.download(player.button("Save"));
      assert.match(name, /^gomoku-Åse-Bo-\w{6}\.sgf$/);
      assert.match(text, /B\[hh\]\s*\(;W\[ii\].*B\[hi\]\)\s*\(;W\[hg\]\)/s);

      await page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n20,20,5\r\n");
      await page.waitForURL(/game=free:20x20:5&pos=j10\+t20$/);

      const choose = async (buffer, number = "") => {
        await player.press("Open…");
        await page.getByRole("spinbutton", { name: "Which game" }).fill(number);
        await page.getByLabel("Or choose a file").setInputFiles({ name: "games", mimeType: "text/plain", buffer });
      };
      await choose(Buffer.from("(;GM[4]SZ[15];B[aa])(;GM[4]CA[windows-1252]SZ[15];B[bb]C[på])", "latin1"), "2");
      await player.lists("b2");
      await player.sees("#comment", "på");
      await choose(Buffer.alloc(2 ** 21 + 1, "4"));
      await player.sees("[role=alert]", "at most 64 KiB");
      await player.lists("b2");
    });

    it("marks renju's forbidden points, and can draw row 1 at the bottom", async () => {
      const player = await open(`${PEOPLE}&game=renju&pos=h8+a1+i8+a3+j9+a5+j10+a7`);
      assert.equal(await player.button("j8").getAttribute("aria-description"), "forbidden");
      await player.press("j8");
      await player.sees("#note", "double three");
      const top = async (name) => (await player.button(name).boundingBox()).y;
      assert.ok((await top("a1")) < (await top("a2")));
      await player.page.getByLabel("Row 1 at the bottom").check();
      await player.page.locator(".targets > [aria-label=a15]:first-child").waitFor();
      await player.reload();
      assert.ok((await top("a1")) > (await top("a2")));
      await player.button("b1").press("ArrowUp");
      await player.page.keyboard.press("Enter");
      await player.page.waitForURL(/a7\+b2$/);
    });
  });
}
