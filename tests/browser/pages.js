// Run by tests/browser.rs, in an empty folder, with the paths of the programs in DPJUDGE and CHROMIUM.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { env } from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { viewport: { width: 375, height: 700 } };
const browser = await chromium.launch({ executablePath: env.CHROMIUM });
after(() => browser.close());

let pagesWritten = 0;

/** @type {(...args: string[]) => string} Runs dpjudge and gives the address of the page it wrote. */
function render(...args) {
  const file = `page-${++pagesWritten}.html`;
  const run = spawnSync(env.DPJUDGE ?? "dpjudge", [...args, "--format", "html", "-o", file], { encoding: "utf8", timeout: 300_000 });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return pathToFileURL(file).href;
}

/**
 * Uses a page, and fails if it logs anything, throws, opens a dialog or requests anything but itself.
 * @type {(url: string, options: import("playwright-core").BrowserContextOptions, use: (page: Page) => Promise<void>) => Promise<void>}
 */
async function visit(url, options, use) {
  const page = await browser.newPage({ ...options, offline: true });
  /** @type {string[]} */
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.url() !== url && surprises.push(request.url()));
  page.on("dialog", (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(surprises, []);
}

/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page) => Promise<boolean>} */
const scrollsSideways = (page) => page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);

const example = render("explain", "5,1,2,10");

test("the tree marks the optimal line and the repeats", () =>
  visit(example, {}, async (page) => {
    assert.equal(await page.locator("svg .node").count(), 12);
    assert.deepEqual(await page.locator(".node.optimal .takes").allTextContents(), ["5", "1+2", "10"]);
    assert.equal(await page.locator(".node.repeat").count(), 3);
  }));

test("the table fills one entry at a time, by keyboard", () =>
  visit(example, {}, async (page) => {
    const filled = () => page.locator(".filling td:last-child span:visible").allTextContents();
    assert.deepEqual(await filled(), ["0"]);
    await page.getByRole("button", { name: "Step" }).focus();
    for (let step = 0; step < 3; step++) await page.keyboard.press("Enter");
    assert.deepEqual(await filled(), ["0", "10", "12", "3"]);
    assert.equal(await page.locator(".filling .status").textContent(), "dp[3] = 13 - min(12, 10) = 3. Take 1+2 and leave dp[1].");
    assert.deepEqual(await page.locator(".used td:first-child").allTextContents(), ["dp[1]", "dp[2]"]);
    await click(page, "Back");
    assert.deepEqual(await filled(), ["0", "10", "12"]);
    await click(page, "Fill");
    assert.deepEqual(await filled(), ["0", "10", "12", "3", "15"]);
  }));

test("the opponent punishes a greedy move and loses to the best one", () =>
  visit(example, { colorScheme: "dark" }, async (page) => {
    const status = () => page.locator(".play .status").textContent();
    await click(page, "Take 5+1");
    assert.equal(await status(), "You have 6 and the opponent has 12. You lose.");
    assert.deepEqual(await page.locator(".log li").allTextContents(), ["You take 5+1. That gives up 9.", "The opponent takes 2+10."]);
    await click(page, "Play first");
    await click(page, "Take 5");
    await page.keyboard.press("Enter");
    assert.equal(await status(), "You have 15 and the opponent has 3. You win.");
    await click(page, "Play second");
    await click(page, "Take 1");
    assert.equal(await status(), "You have 1 and the opponent has 17. You lose.");
  }));

for (const [problem, input] of [
  ["coins-i", "7"],
  ["coins-iii", "3,9,1,2"],
  ["predict-the-winner", "1,5,233,7"],
  ["stone-game-ii", "2,7,9,4,4"],
  ["stone-game-iii", "-1,2,3,-9"],
]) {
  test(`${problem} plays to the end on a phone`, () =>
    visit(render("explain", "-p", problem, input), PHONE, async (page) => {
      const coins = await page.locator(".coins li").count();
      const moves = page.locator(".moves button");
      for (let turn = 0; turn < coins && (await moves.count()); turn++) await moves.last().click();
      assert.equal(await page.locator(".coins .taken").count(), coins);
      assert.match(await page.locator(".play .status").innerText(), /(win|lose|tie)\.$/);
      assert.equal(await scrollsSideways(page), false);
    }));
}

test("a long row is summarised and cannot be played", () =>
  visit(render("explain", "-p", "coins-i", "100000"), PHONE, async (page) => {
    assert.ok(await page.getByText("… 99,989 more").isVisible());
    assert.ok(await page.getByText("too long to play").isVisible());
    assert.equal(await page.locator(".board").isVisible(), false);
  }));

const MARKUP = "<img src=x onerror=alert(1)>";
const COMMENT = `// </code></pre></script><script>alert(2)</script>${MARKUP}\n`;

/** @type {(comparison: string) => string} */
const solver = (comparison) => `function firstWillWin(values) {
  let sum = 0, dp = 0, previous = 0;
  for (let i = values.length - 1; i >= 0; i--) {
    sum += values[i];
    [dp, previous] = [sum - Math.min(dp, previous), dp];
  }
  return dp ${comparison} sum - dp;
}
`;

const twoVersions = COMMENT + solver(">") + solver(">=");
mkdirSync("class");
writeFileSync(`class/${MARKUP}.js`, twoVersions);
writeFileSync("class/throws.js", `function firstWillWin(values) { throw new Error("${MARKUP}"); }\n`);
const report = render("check", "class", "--count", "100");

test("a submission shows its name and source as text, with the tree of its counterexample", () =>
  visit(report, PHONE, async (page) => {
    assert.match(await page.locator("#mistakes").innerText(), /tie-as-win/);
    assert.equal(await page.locator("svg").count(), 0);
    const row = page.locator("tr[data-verdict=WA]");
    assert.ok((await row.locator("summary b").innerText()).startsWith(`class/${MARKUP}.js`));
    await row.locator("summary").press("Enter");
    await row.locator("svg").waitFor();
    assert.equal(await row.locator(".source").textContent(), twoVersions);
    assert.equal(await row.locator("svg text").first().textContent(), "[1,1,2]");
    assert.ok((await page.locator("tr[data-verdict=RE]").textContent())?.includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await scrollsSideways(page), false);
  }));

test("the results filter by verdict and by text", () =>
  visit(report, {}, async (page) => {
    const shown = () => page.locator("#results .verdict:visible").allTextContents();
    await page.locator("#verdict").selectOption("RE");
    assert.deepEqual(await shown(), ["RE"]);
    await page.locator("#verdict").selectOption("");
    await page.locator("#search").fill("Tie-As");
    assert.deepEqual(await shown(), ["WA"]);
  }));

test("both pages read without JavaScript", async () => {
  await visit(report, { javaScriptEnabled: false }, async (page) => {
    assert.deepEqual(await page.locator("#results .verdict:visible").allTextContents(), ["AC", "WA", "RE"]);
  });
  await visit(example, { javaScriptEnabled: false }, async (page) => {
    assert.match(await page.locator("pre").innerText(), /First wins 15 to 3/);
  });
});
