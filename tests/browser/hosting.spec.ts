/** The site on a plain host, offline, through an update, and as one file on a disk. */

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launch } from "puppeteer-core";
import { findBrowser } from "../../scripts/browsers.ts";
import { LATE_FILE } from "../../scripts/late.ts";
import { type Host, test } from "./host.ts";
import { type App, expect, SAMPLE } from "./support.ts";

test.use({ serviceWorkers: "allow" });

async function kept(app: App): Promise<void> {
  await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** The sample, the second module, the formula editor and sharing. */
async function useLateParts(app: App): Promise<void> {
  await app.button("Try the sample").click();
  await app.expectCounts(406, 35);
  await app.check(app.file("few.csv.gz", gzipSync("id,city\n1,Leeds\n2,Lyon\n")));
  await app.expectCounts(2, 0);
  await app.button("Use a formula").click();
  await app.pasteFormula("UPPER('a')");
  await app.button("Close", app.dialog).click();
  await app.button("Share").click();
  await expect(app.dialog.getByLabel("Link")).toHaveValue(/#stream=1\./);
}

/** Puts a version with another title on the host, and with the late parts under other names. */
function release({ files }: Host, title: string): void {
  const edit = (name: string, from: RegExp, to: string) =>
    files.set(name, Buffer.from(String(files.get(name)).replace(from, to)));
  edit("index.html", /<title>[^<]*/, `<title>${title}`);
  edit("service-worker.js", /"version":"\w+"/, `"version":"${title}"`);
  edit("service-worker.js", /"assets\/(extras|editor|sample)[^"]*",/g, "");
  for (const name of files.keys()) if (/^assets\/(extras|editor|sample)/.test(name)) files.delete(name);
}

test("after one visit it works with no network, late parts included", async ({ visit, host }) => {
  const first = await visit(host.url);
  await kept(first);
  await expect(first.alert).toHaveCount(0);
  expect([...host.files.keys()].filter((name) => !host.asked.includes(name))).toEqual(["rowcall.html"]);
  host.stop();
  await useLateParts(await visit(host.url, { beside: first.page }));
});

test("nothing is fetched for later while a check is running", async ({ visit, host }) => {
  const holdChecks = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const send = () => Reflect.apply(post, this, [message, ...rest]);
      if (message.path?.[0] === "check") addEventListener("go on", send);
      else send();
    };
  };
  const app = await visit("about:blank", { prepare: holdChecks });
  await app.page.clock.install();
  await app.page.clock.pauseAt(Date.now() + 60_000);
  await app.page.goto(host.url);
  await app.pick(SAMPLE);
  await expect(app.page.getByRole("heading", { name: "Checking every row…" })).toBeVisible();
  await app.page.clock.runFor(60_000);
  await expect(app.page.getByRole("progressbar", { name: "Checking…" })).toBeVisible();
  expect(await app.page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  expect(host.asked.filter((path) => LATE_FILE.test(path))).toEqual([]);

  await app.page.evaluate(() => dispatchEvent(new Event("go on")));
  await app.page.clock.resume();
  await kept(app);
});

test("it asks before it updates, and another tab keeps its own version", async ({ visit, host }) => {
  const app = await visit(host.url);
  await kept(app);
  const other = await visit(host.url, { beside: app.page });
  release(host, "Second");

  await app.page.reload();
  await app.check(SAMPLE);
  await expect(app.alert).toContainText("A newer Rowcall is ready");
  await app.button("Later").click();
  await app.expectCounts(406, 35);
  await app.page.reload();
  await expect(app.button("Update now")).toBeVisible();
  await expect(app.page).toHaveTitle("Rowcall");

  await app.button("Update now").click();
  await expect(app.page).toHaveTitle("Second");
  await expect(other.page).toHaveTitle("Rowcall");
  await useLateParts(other);
});

test("a version with a file missing is not taken", async ({ visit, host }) => {
  const app = await visit(host.url);
  await kept(app);
  release(host, "Broken");
  host.files.delete("index.html");
  const fate = await app.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise<string | undefined>((resolve) => {
      registration.onupdatefound = () => {
        const worker = registration.installing;
        worker?.addEventListener("statechange", () => resolve(worker.state));
      };
    });
    await registration.update();
    return found;
  });
  expect(fate).toBe("redundant");
  await app.page.reload();
  await app.check(SAMPLE);
});

test.describe("rowcall.html", () => {
  /** Its address, in a folder with nothing beside it. */
  function alone(): string {
    const path = test.info().outputPath("rowcall.html");
    copyFileSync("dist/rowcall.html", path);
    return pathToFileURL(path).href;
  }

  test("runs from a disk, and shares a copy of itself that holds no rows", async ({ visit }) => {
    const app = await visit(alone());
    await useLateParts(app);
    await app.dialog.getByLabel("Name").fill("Cities");
    await app.page.keyboard.press("Enter");
    await expect(app.dialog.getByRole("definition").first()).toHaveText("Cities");
    await expect(app.dialog.getByLabel("Link")).toHaveValue(/^#stream=/);
    const copy = await app.save("Save a copy with this stream");
    expect(copy.text).not.toContain("few.csv");

    const steward = await visit(pathToFileURL(copy.path).href);
    await expect(steward.page.getByRole("heading", { level: 1 })).toHaveText("Cities");
    await steward.check(steward.file("more.csv", "id,city\n1,Graz\n1,Porto\n"));
    await steward.expectCounts(2, 1);
  });

  test("may reach no address, and run no other script", async ({ page, host }) => {
    await page.goto(alone());
    const refused = await page.evaluate((url) => {
      document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      return fetch(url, { mode: "no-cors" }).then(
        () => false,
        () => true,
      );
    }, host.url);
    expect([refused, host.asked, await page.title()]).toEqual([true, [], "Rowcall"]);
  });

  test("runs from a disk in Firefox, late parts included", async () => {
    test.slow();
    const packed = test.info().outputPath("orders.csv.gz");
    writeFileSync(packed, gzipSync(readFileSync(SAMPLE)));
    const browser = await launch({ browser: "firefox", executablePath: findBrowser("firefox"), timeout: 120_000 });
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(90_000);
      await page.goto(alone());
      await (await page.waitForSelector("input[data-testid=file]"))?.uploadFile(packed);
      await page.waitForSelector('[data-state=done][data-records="406"][data-problem-records="35"]');
      await page.locator("button::-p-text(Use a formula)").click();
      await page.waitForSelector("dialog >>> .cm-content");

      await page.evaluate(
        (fragment) => location.assign(fragment),
        readFileSync("tests/fixtures/link-v1.txt", "utf8").trim(),
      );
      await page.waitForSelector(".link-start h1::-p-text(Orders)");
    } finally {
      await browser.close();
    }
  });
});
