// The report's page, in headless Chromium. scripts/test-page runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const configs = fileURLToPath(new URL("../../configs/", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "psolve-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

function psolve(...words) {
  const env = { ...process.env, PSOLVE_CACHE: join(scratch, "cache") };
  try {
    return execFileSync("psolve", words, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
  } catch (failure) {
    assert.equal(failure.status, 1, failure.stderr); // some search was stopped
    return failure.stdout;
  }
}

function writeConfig(config) {
  writeFileSync(join(scratch, "config.yaml"), JSON.stringify(config));
  return "config.yaml";
}

/** Opens the report of a config, and fails if the page logs, throws or requests anything. */
async function withReport(config, look, options = {}) {
  psolve(config, "--report", "report.html", "--output", "records.jsonl", "--force");
  const records = readFileSync(join(scratch, "records.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const address = pathToFileURL(join(scratch, "report.html")).href;
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("request", (request) => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  await look(page, records);
  assert.deepEqual(troubles, []);
  await page.close();
}

const button = (page, section, name) =>
  page.locator(section).getByRole("button", { name, exact: true });

/** The player's board, from where its tiles are on the screen. */
function boardOnScreen(page, size) {
  return page.evaluate(([width, height]) => {
    const board = document.querySelector("#player .board").getBoundingClientRect();
    const rows = Array.from({ length: height }, () => Array(width).fill(0));
    for (const tile of document.querySelectorAll("#player .tile")) {
      const box = tile.getBoundingClientRect();
      rows[Math.round((box.top - board.top - 3) / box.height)][
        Math.round((box.left - board.left - 3) / box.width)
      ] = tile.textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  }, size.split("x").map(Number));
}

test("the player plays to the goal, and follows keys, slider and list", () =>
  withReport(configs + "exp1.yaml", async (page, [record]) => {
    assert.equal(await boardOnScreen(page, "3x3"), record.board);
    await button(page, "#player", "Play").click();
    await page.getByText("move 4 of 4").waitFor();
    assert.equal(await boardOnScreen(page, "3x3"), record.goal);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await boardOnScreen(page, "3x3"), "1 2 3/0 8 4/7 6 5");
    await page.locator("#player [type=range]").fill("1");
    assert.equal(await boardOnScreen(page, "3x3"), "2 0 3/1 8 4/7 6 5");
    await page.getByTitle("move 2").click();
    assert.equal(await boardOnScreen(page, "3x3"), "0 2 3/1 8 4/7 6 5");
  }));

test("the player copes with a large board and a long path, on a phone", () =>
  withReport(
    writeConfig({
      boards: ["20x20", "30x30"].map((size) => ({ random: 1, size })),
      strategy: "rows",
    }),
    async (page, records) => {
      assert.ok(records[1].length > 46000);
      for (const [i, record] of records.entries()) {
        await page.locator("#results .path").nth(i).click();
        await button(page, "#player", "Last").click();
        assert.equal(await boardOnScreen(page, record.size), record.goal);
        await button(page, "#player", "First").click();
        assert.equal(await boardOnScreen(page, record.size), record.board);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
  ));

test("sorting sorts all the pages, and the filter filters", () =>
  withReport(
    writeConfig({ boards: { random: 30, size: "3x3" }, heuristic: ["misplaced", "manhattan"] }),
    async (page, records) => {
      const column = async () =>
        (await page.locator("#results td:nth-child(6)").allTextContents()).map((text) =>
          Number(text.replaceAll(",", "")),
        );
      const counts = records.map((record) => record.generated).sort((a, b) => a - b);
      await button(page, "#results", "generated").click();
      assert.deepEqual(await column(), counts.slice(0, 20));
      await button(page, "#results", "Next").click();
      assert.deepEqual(await column(), counts.slice(20, 40));
      await page.locator("#results [aria-sort] button").click();
      assert.deepEqual(await column(), counts.reverse().slice(0, 20));
      await page.locator("#results [type=search]").fill("manh");
      await page.getByText("1–20 of 30").waitFor();
      assert.equal(await page.locator("#plots svg").count(), 3);
    },
  ));

test("a plot of many runs keeps all its text in view", () =>
  withReport(
    writeConfig({
      boards: { random: 2, size: "3x3", depth: [4, 8, 12] },
      heuristic: ["misplaced", "linear-conflict"],
      tie_break: ["deep", "fifo", "lifo"],
      move_order: ["LUDR", "RDUL", "ULRD", "DRUL"],
    }),
    async (page) => {
      const texts = await page.locator("#plots svg text").evaluateAll((all) =>
        all.map((text) => {
          const box = text.getBoundingClientRect();
          const frame = text.closest("svg").getBoundingClientRect();
          return [text.textContent.trim(), box.right > frame.right || box.bottom > frame.bottom];
        }),
      );
      assert.equal(texts.filter(([text]) => text.startsWith("astar")).length, 3 * 24);
      assert.deepEqual(
        texts.filter(([, isCut]) => isCut),
        [],
      );
    },
  ));

for (const name of ["exp1", "depth-limits"]) {
  test(`the stepper agrees with --trace on ${name}`, () =>
    withReport(`${configs}${name}.yaml`, async (page, records) => {
      const traces = psolve(`${configs}${name}.yaml`, "--trace").split(/^== /m).slice(1);
      const pane = page.locator(".pane").first();
      const small = records.filter((record) => record.generated <= 500);
      assert.deepEqual(
        await pane.locator("option").allTextContents(),
        small.map((record) => record.run),
      );
      for (const record of small) {
        await pane.locator("select").selectOption({ label: record.run });
        const steps = traces[record.index].split(/^Step /m).slice(1);
        const numbers = (text, list) =>
          new RegExp(`${list}:(.*(\\n {10}.*)*)`).exec(text)[1].match(/#\d+/g) ?? [];
        const shown = await pane.evaluate((element, count) => {
          const slider = document.querySelector("#stepper [type=range]");
          const list = (name) =>
            [...element.querySelectorAll(`[data-list=${name}] td:first-child`)].map(
              (cell) => cell.textContent,
            );
          return Array.from({ length: count }, (_, i) => {
            slider.value = i + 1;
            slider.dispatchEvent(new Event("input"));
            return [list("OPEN"), list("CLOSED").reverse().slice(-60)];
          });
        }, steps.length);
        assert.deepEqual(
          shown,
          steps.map((step) => [numbers(step, "OPEN"), numbers(step, "CLOSED")]),
        );
        assert.equal(await pane.locator(".tree g:not(.unborn)").count(), record.generated);
      }
    }));
}

test("names are text, and failures are shown with their reason", () => {
  const name = "</script><img src=x>`touch 滑块` $(touch b) \"'\\@ <!--";
  const config = {
    title: name,
    boards: [{ name, board: "867254301" }],
    runs: [{ name }, { strategy: "bfs", node_limit: 100 }],
  };
  return withReport(writeConfig(config), async (page) => {
    assert.equal(await page.title(), name);
    assert.equal(await page.locator("#results td").first().textContent(), name);
    assert.match(await page.locator("#plots").textContent(), /<\/script><img src=x>`/);
    assert.match(await page.locator(".notice").last().textContent(), /stopped at the limit of 100/);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(!existsSync(join(scratch, "滑块")) && !existsSync(join(scratch, "b")));
  });
});
