// The lab, against a real server.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  configFile,
  press,
  psolve,
  scratch,
  test,
  testInBoth,
  text,
  texts,
  withLab,
} from "./support.mjs";

const field = (path) => `[id="${path}"]`;
const beside = (path) => `[data-path="${path}"] .problem`;
const generated = () => texts('#results td[data-heading="generated"]');

async function until(page, selector, part) {
  const has = (selector, part) =>
    [...document.querySelectorAll(selector)].some((one) =>
      (one.value || one.textContent).includes(part),
    );
  await page
    .waitForFunction(has, { timeout: 20000 }, selector, part)
    .catch(async () =>
      assert.fail(
        `no "${part}" in ${selector}: ${await texts(selector)}; ${await texts(".problem")}`,
      ),
    );
}

/** Replaces a field's text, as pasting does. */
const paste = (page, path, words) =>
  page.$eval(
    field(path),
    (element, words) => {
      element.focus();
      element.value = words;
      element.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
    },
    words,
  );

/** As on coming back from an editor. */
const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

async function run(page) {
  await page.click("#run");
  await until(page, "#run", "Run");
}

/** Writes what a button would download. */
async function save(page, name, file) {
  await page.evaluate(() => {
    window.saved = new Promise((resolve) => {
      URL.createObjectURL = (blob) => (resolve(blob.text()), "");
      HTMLAnchorElement.prototype.click = () => {};
    });
  });
  await press("#bar", name);
  writeFileSync(join(scratch, file), await page.evaluate(() => window.saved));
}

const records = (config) => psolve(config, "--format", "jsonl").trim().split("\n").map(JSON.parse);
const counts = (all) => all.map((record) => record.generated.toLocaleString("en"));

testInBoth(
  "the lab opens on exp1, gives the command line's figures, and saves and keeps them",
  () =>
    withLab([], async (page) => {
      const original = records(configFile("exp1"));
      await run(page);
      assert.deepEqual(await generated(), counts(original));
      assert.equal((await page.$$(".pane .drawing")).length, 2);
      assert.match(await text("#player .outcome"), /4 moves, proved shortest/);
      assert.match(await text(".kept"), /plots: /);
      await save(page, "Save config", "same.yaml");
      assert.equal(records("same.yaml")[0].experiment, original[0].experiment);

      await paste(page, "/runs/1/depth_limit", "deep");
      await until(page, beside("/runs/1/depth_limit"), "'deep'");
      await paste(page, "/runs/1/depth_limit", "[4, 6] # two");
      await paste(page, "/title", '<b>$& "mine"</b>: </script>');
      await press("#runs", "Add a run");
      await page.select(field("/runs/3/strategy/0"), "ucs");
      assert.equal(await page.$(field("/runs/3/weights")), null);
      await page.select(field("/runs/2/heuristic/0"), "pdb");
      await page.waitForSelector(field("/runs/2/heuristic/0/partition"));
      await page.select(field("/runs/2/heuristic/0"), "misplaced");
      await page.select(field("/runs/2/heuristic/0/count_blank"), "true");
      await run(page);
      const figures = await generated();
      await page.reload();
      await until(page, field("/runs/1/depth_limit"), "[4, 6] # two");
      assert.deepEqual(await generated(), figures);
      await save(page, "Save config", "edited.yaml");
      const edited = records("edited.yaml");
      assert.deepEqual(counts(edited), figures);
      assert.equal(edited[3].settings.heuristic.count_blank, true);

      await page.evaluate(() => (window.fetch = () => Promise.reject(new Error("ended"))));
      await run(page);
      await until(page, ".problem", "does not answer");
      await save(page, "Save report", "saved.html");
      await page.goto(pathToFileURL(join(scratch, "saved.html")).href);
      assert.deepEqual(await generated(), figures);
      assert.equal(await text("h1"), '<b>$& "mine"</b>: </script>');
      assert.equal((await page.$$("#plots figure")).length, 2);
    }),
);

test("boards are pasted, dragged, typed, scrambled and played, on a phone", () =>
  withLab(
    [],
    async (page) => {
      const centre = async (board, cell) => {
        await page.$eval(board, (element) => element.scrollIntoView({ block: "center" }));
        const { x, y, width } = await (await page.$(`${board} .board`)).boundingBox();
        return [
          x + (width * ((cell % 3) + 0.5)) / 3,
          y + (width * (Math.floor(cell / 3) + 0.5)) / 3,
        ];
      };
      await paste(page, "/board", "1 2 3 / 4 5 5 / 7 8 0");
      await until(page, beside("/board"), "5");
      await paste(
        page,
        "/board",
        "Initial state\n1 2 3\n4 5 6\n_ 7 8\nGoal state\n1 2 3\n4 5 6\n7 8 _",
      );
      await until(page, field("/goal"), "1 2 3/4 5 6/7 8 0");

      await page.mouse.move(...(await centre(".editor", 0)));
      await page.mouse.down();
      await page.mouse.move(...(await centre(".editor", 1)), { steps: 3 });
      await page.mouse.up();
      await until(page, "#puzzle .notice", "Unsolvable: the board and the goal differ in parity");
      await page.keyboard.type("2");
      await until(page, field("/board"), "1 2 3/4 5 6/0 7 8");

      await until(page, "#distance", "2");
      await page.touchscreen.tap(...(await centre(".game .stage", 3)));
      await until(page, "#distance", "3");
      await page.select("#game-heuristic", "zero");
      await until(page, "#estimate", "0");
      await press("#game", "Undo");
      await page.focus(".game .stage");
      await page.keyboard.press("ArrowRight");
      await until(page, "#distance", "1");
      await press("#game", "Hint");
      assert.equal(await text(".hinted"), "8");
      await page.reload();
      await until(page, "#distance", "1");
      await page.mouse.click(...(await centre(".game .stage", 8)));
      await until(page, "#game p", "Solved");

      await page.select("#named-goal", "spiral");
      await paste(page, "depth", "11");
      await page.reload();
      await until(page, field("/goal"), "1 2 3/8 0 4/7 6 5");
      await page.select(field("/size"), "4x3");
      await until(page, field("/goal"), "1 2 3 4/10 11 0 5/9 8 7 6");
      await until(page, "#distance", "11");
      await run(page);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    PHONE,
  ));

test("plugins are mended without a restart, and a counterexample becomes the start", async () => {
  const write = (name, contents) => writeFileSync(join(scratch, "own", name), contents);
  const source = (value) => `#include <psolve/heuristic.h>
    static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
    { return ${value}; }
    PSOLVE_HEURISTIC(.summary = "<i>Mine</i>", .admissible = true, .estimate = estimate);`;
  mkdirSync(join(scratch, "own"));
  write("mine.c", source("undeclared"));
  write("script.py", "def estimate(tiles, puzzle):\n    return 1 / 0\n");
  const config = configFile({ board: "283104765", goal: "spiral", heuristic: "script" });
  await withLab([config, "--plugin-path", "own"], async (page) => {
    await run(page);
    assert.match(await text("#results .notice"), /script.py:2: ZeroDivisionError/);
    const mine = await page.$eval('option[value$="/mine.c"]', (option) => option.value);
    await page.select(field("/runs/0/heuristic/0"), mine);
    await run(page);
    await until(page, `${beside("/runs/0/heuristic")} pre`, "return undeclared;");
    await page.waitForSelector(field("/runs/0/heuristic/0/?"), { hidden: true });

    write("mine.c", source("psolve_blank(tiles) == psolve_blank(puzzle->goal) ? 0 : 5"));
    await run(page);
    assert.deepEqual(await texts("#results .status"), ["solved"]);
    assert.equal((await page.$$(".pane .drawing")).length, 1);
    await until(page, "#runs small", "<i>Mine</i>");
    await page.select("#check select", mine);
    await press("#check", "Check");
    await until(page, "#check strong", "mine.c failed");
    await press("#check", "Make this the start");
    await page.select("#game-heuristic", mine);
    await until(page, "#distance", "1");
    await until(page, "#estimate", "5");

    // Its counterexample is a move from the goal, and the goal is pictured first.
    await page.$$eval("#check .gallery button", (all) => all.at(-1).click());
    const start = await page.evaluate(() => JSON.parse(sessionStorage[location.pathname]).config);
    assert.notEqual(start.board, start.goal);

    write("mine.c", source("7"));
    await comeBack(page);
    await until(page, "#estimate", "7");
  });
});

test("results come as they finish, and a long search can be stopped", () => {
  const runs = [{ strategy: "rows" }, { strategy: "idastar" }];
  return withLab([configFile({ boards: { random: 1, size: "6x6" }, runs })], async (page) => {
    await until(page, "#puzzle p", "The config’s boards are kept");
    await page.click("#run");
    await until(page, "#results .status", "solved");
    await page.reload();
    await until(page, "#status", ": idastar");
    await press("#bar", "Stop");
    await until(page, "#status", "Stopped");
    assert.deepEqual(await texts("#results .status"), ["solved", "interrupted"]);
    assert.match(await text("#player .outcome"), /^Solved/);
  });
});

test("an error stays beside its field when the forms are drawn anew", async () => {
  mkdirSync(join(scratch, "more"));
  const config = configFile({ board: "283104765", goal: "spiral", depth_limit: "deep" });
  await withLab([config, "--plugin-path", "more"], async (page) => {
    await until(page, beside("/depth_limit"), "'deep'");
    writeFileSync(join(scratch, "more", "fresh.c"), "");
    await page.click("#run");
    await until(page, "#check option", "fresh.c");
    await until(page, beside("/depth_limit"), "'deep'");
  });
});

test("a goal replaces a board's own, and follows a pasted start to another size", () =>
  withLab([configFile({ boards: [{ board: "283104765", goal: "spiral" }] })], async (page) => {
    await until(page, field("/goal"), "1 2 3/8 0 4/7 6 5");
    assert.equal(await page.$eval("#named-goal", (select) => select.value), "");
    await page.select("#named-goal", "blank-first");
    await until(page, field("/goal"), "0 1 2/3 4 5/6 7 8");
    await paste(page, "/goal", "123804765");
    await until(page, "#distance", "4");
    await paste(page, "/board", "1 2 3 / 4 0 5");
    await until(page, field("/goal"), "1 2 3/4 5 0");
  }));

test("a config without a board says so once", () =>
  withLab([configFile({ strategy: "bfs" })], async (page) => {
    await until(page, "#puzzle .problem", "no `board`");
    await run(page);
    assert.equal((await texts(".problem")).length, 1);
  }));

test("hints lead to the goal where no distance is proved", () =>
  withLab([configFile({ boards: { random: 1, size: "8x8" } })], async (page) => {
    const most = async () => {
      await until(page, "#distance", " to ");
      return Number((await text("#distance")).split(" ").at(-1));
    };
    for (let before = await most(), i = 0; i < 2; i++) {
      await press("#game", "Hint");
      await page.click(".hinted");
      const after = await most();
      assert.ok(after < before, `${before}, then ${after}`);
      before = after;
    }
  }));
