import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = resolve(fileURLToPath(import.meta.url), "../../..");
export const build = resolve(root, process.env.SKIRMISH_BUILD ?? "build/release");
export const folder = mkdtempSync(join(tmpdir(), "skirmish-pages-"));

/** Runs a command in the scratch folder, and gives its output. Exit 1 is a result too. */
export function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args.map(String), {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(status === 0 || status === 1, `${args.join(" ")}: ${stderr}`);
  return stdout;
}

export const skirmish = (...args) => run(join(build, "skirmish"), ...args);

let browser;
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The first of these programs that is installed. */
export const installed = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], {
    encoding: "utf8",
  }).trim();

/** Keeps the text and the place of all that is written on a canvas. */
function spyOnText() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  globalThis.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    globalThis.written.push({ text, x: rest[0], y: rest[1] });
    globalThis.written.splice(0, globalThis.written.length > 5000 ? 2500 : 0);
    fillText.call(this, text, ...rest);
  };
}

/** What is written on the page's canvases during an action. */
export async function writtenBy(page, action) {
  await page.evaluate(() => (globalThis.written.length = 0));
  await action();
  return page.evaluate(() => globalThis.written);
}

/** Opens a page for a test, which fails if the page logs an error or asks for anything. */
export async function open(test, file, colorScheme = "light") {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed("chromium"),
  });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 760 },
    colorScheme,
    offline: true,
  });
  page.setDefaultTimeout(10_000);
  const url = pathToFileURL(join(folder, file)).href;
  const faults = [];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.stack || error.message));
  page.on(
    "request",
    (request) => request.url().split("#")[0] !== url && faults.push(`asked for ${request.url()}`),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(spyOnText);
  await page.goto(url);
  assert.deepEqual(faults, []);
  return page;
}

/** The text of each cell, row by row. */
export function cells(page, selector) {
  // After a click the panel draws from a timer, which must not fire between finding and reading.
  return page.evaluate(async (rows) => {
    await new Promise((resolve) => setTimeout(resolve));
    return [...document.querySelectorAll(rows)].map((row) =>
      [...row.cells].map((cell) => cell.textContent),
    );
  }, `${selector} tr`);
}

/** With SKIRMISH_SHOTS naming a folder, the tests leave pictures there. */
export async function shoot(page, name) {
  if (process.env.SKIRMISH_SHOTS)
    await page.screenshot({
      path: join(process.env.SKIRMISH_SHOTS, `${name}.png`),
      fullPage: true,
    });
}

export const scenario = (name) => join(root, "scenarios", `${name}.toml`);

/** Runs a bundled scenario's first seed, and gives its replay. */
export function record(name, out, ...more) {
  skirmish("run", scenario(name), "--seed", 1, "--out", out, ...more);
  return `${out}/replays/${name.split("/").pop()}/1.skr`;
}

export const eventsOf = (replay) =>
  skirmish("inspect", replay, "--events").trim().split("\n").map(JSON.parse);
export const tickOf = async (page) => Number(await page.inputValue("#tick"));

export async function goTo(page, tick) {
  await page.fill("#tick", String(tick));
  await page.locator("#tick").blur();
}

/** Runs a command as a page or the tool has printed it, with a stand-in for the desktop's opener. */
export function runPrinted(command) {
  writeFileSync(join(folder, "xdg-open"), '#!/bin/sh\necho "opened $1"\n', { mode: 0o755 });
  return run("sh", "-c", `PATH='${folder}:${build}':$PATH; ${command}`);
}

/** Imports a trace, given as its lines' objects, and gives its replay. */
export function imported(name, lines) {
  writeFileSync(
    join(folder, `${name}.jsonl`),
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );
  skirmish("import", `${name}.jsonl`, "--out", `${name}.skr`);
  return `${name}.skr`;
}

/** Opens the page that `view` writes for these arguments. */
export function viewed(test, ...args) {
  skirmish("view", ...args, "--out", "viewed.html");
  return open(test, "viewed.html");
}
