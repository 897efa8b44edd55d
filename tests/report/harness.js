import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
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

/** Opens a page for a test, which fails if the page logs an error or asks for anything. */
export async function open(test, file, colorScheme = "light") {
  browser ??= await chromium.launch({
    executablePath:
      process.env.CHROMIUM ??
      execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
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
    (request) => request.url() !== url && faults.push(`asked for ${request.url()}`),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  assert.deepEqual(faults, []);
  return page;
}

/** The text of each cell, row by row. */
export function cells(page, selector) {
  return page.$$eval(`${selector} tr`, (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

/** With SKIRMISH_SHOTS naming a folder, the tests leave pictures there. */
export async function shoot(page, name) {
  if (process.env.SKIRMISH_SHOTS)
    await page.screenshot({
      path: join(process.env.SKIRMISH_SHOTS, `${name}.png`),
      fullPage: true,
    });
}
