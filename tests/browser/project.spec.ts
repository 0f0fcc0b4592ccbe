/** Dropping several tables, the overview, and a stream's own view inside a project. */

import { customers, orders, SHOP, shopProject, test } from "./projects.ts";
import { csv, expect } from "./support.ts";
import { workbook, zip } from "./workbook.ts";

const BOTH = { Customers: 30, Orders: 60 };
const cells = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(","));

test("unlike files become streams, with a guessed link between them", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.expectStreams(BOTH);
  await overview.expectMatched(60);
  await expect(overview.links).toContainText("Orders.customer_id → Customers.customer_id");
  await expect(app.page.getByRole("figure").getByRole("button", { name: /^100%: Orders/ })).toBeVisible();
  await expect(overview.summary).toContainText("neither key qualifiers nor identity resolution");
  await expect(app.panel).toBeHidden();
  await app.expectAccessible();

  for (const guess of [/^Confirm the guess at Orders\./, "Confirm the guess at the category of Orders"]) {
    await app.button(guess).click();
    await expect(app.button(guess)).toBeHidden();
  }
});

test("one file, like files and a workbook of one table are no project", async ({ app, overview }) => {
  const fetched: string[] = [];
  app.page.on("request", (request) => fetched.push(request.url()));
  await overview.pick({ "orders.csv": orders() });
  await app.expectCounts(60, 0);
  expect(fetched.filter((url) => /\/(project|extras)/.test(url))).toEqual([]);

  await overview.pick({ "january.csv": orders(), "february.csv": orders(undefined, 6000) });
  await app.expectCounts(120, 0);
  await overview.pick({ "book.xlsx": workbook({ Customers: cells(customers()) }) });
  await app.expectCounts(30, 0);
  await overview.pickFolder("one", { "orders.csv": orders(), "s.json": '{ "version": 1, "primaryKey": "channel" }' });
  await expect(app.setting("Primary key")).toHaveValue("channel");
  await expect(overview.summary).toBeHidden();
});

for (const [name, content] of Object.entries({
  "shop.zip": zip(SHOP),
  "shop.xlsx": workbook({ Customers: cells(customers()), Orders: cells(orders()) }),
})) {
  test(`the tables in ${name} are streams, and each opens by itself`, async ({ app, overview }) => {
    await overview.pick({ [name]: content });
    await overview.expectStreams(BOTH);
    await overview.open("Orders");
    await app.expectCounts(60, 0);
    await app.setting("Refresh mode").selectOption("full");
    await overview.back();
    await overview.expectStreams(BOTH);
    await overview.open("Customers");
    await app.expectCounts(30, 0);
  });
}

test("a folder's other files are listed, and a folder with no table is refused", async ({ app, overview }) => {
  await overview.pickFolder("papers", { "plan.pdf": "%PDF-1.4" });
  await expect(app.alert).toContainText("holds no file that Rowcall can read");
  await overview.pickFolder("shop", { ...SHOP, "plan.pdf": "%PDF-1.4", "package.json": "{}" });
  await overview.expectStreams(BOTH);
  await expect(app.page.getByText("2 files not read")).toBeVisible();
  await expect(app.page.getByRole("banner")).toContainText("shop");
});

test("a change in a stream's view reaches the project, and one history undoes both", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.done();
  await app.page.getByLabel("Refresh mode").selectOption("full");
  await overview.open("Customers");
  await expect(app.setting("Refresh mode")).toHaveValue("full");
  await app.setting("Name").fill("People");
  await app.setting("Name").press("Enter");
  await app.setting("Refresh mode").selectOption("upsert");
  await app.expectAccessible();
  await overview.back();
  await overview.expectStreams({ People: 30, Orders: 60 });
  await expect(overview.links).toContainText("People.customer_id");
  await expect(app.page.getByLabel("Refresh mode")).toHaveValue("Differs by stream");

  await overview.open("People");
  await app.button("Undo").click();
  await expect(app.setting("Refresh mode")).toHaveValue("full");
  await app.button("Undo").click();
  await expect(app.setting("Name")).toHaveValue("Customers");
  await app.button("Redo").click();
  await expect(app.setting("Name")).toHaveValue("People");
});

test("a name that another stream has is refused, and put back", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.open("Customers");
  await app.setting("Name").fill("Orders");
  await app.setting("Name").press("Enter");
  await expect(app.alert).toContainText("Not changed");
  await expect(app.setting("Name")).toHaveValue("Customers");
});

test("files that are added or closed in a stream's view are the project's too", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.open("Orders");
  await app.choose("Add files to this batch", app.file("late [2].csv", orders(undefined, 6000)));
  await app.expectCounts(120, 0);
  await overview.back();
  await overview.expectMatched(120);
  await overview.open("Orders");
  await app.button("Close orders.csv").click();
  await app.expectCounts(60, 0);
  await overview.back();
  await overview.expectStreams(BOTH);
  await expect(app.page.getByText(/missing|in no stream/)).toBeHidden();
});

test("a file moves to a new stream and back", async ({ app, overview }) => {
  await overview.pick({ ...SHOP, "reserve.csv": orders(undefined, 6000) });
  await overview.expectStreams({ Customers: 30, Orders: 120 });
  await app.button("Add or move files").click();
  await app.expectAccessible();
  await app.dialog.getByLabel("The stream of reserve.csv").selectOption({ label: "A new stream" });
  await overview.expectStreams({ ...BOTH, Reserve: 60 });
  await app.dialog.getByLabel("The stream of reserve.csv").selectOption({ label: "Orders" });
  await overview.expectStreams({ Customers: 30, Orders: 120 });
  await expect(app.alert).toContainText("Reserve had no other file");
});

test("the next folder replaces the files, which find their streams by name or columns", async ({ app, overview }) => {
  await overview.pickFolder("may", SHOP);
  await overview.done();
  await overview.pickFolder("june", { "export-17.csv": customers(25), "notes.csv": csv("note,by", "x,y") });
  await overview.expectStreams({ Customers: 25, Orders: 0 });
  await expect(overview.summary).toHaveAttribute("data-status", "blocked");
  await expect(overview.stream("Customers")).toContainText("Found by its columns: export-17.csv");
  await expect(app.page.getByText("1 file is missing: orders.csv.")).toBeVisible();
  await expect(app.page.getByText("1 file is in no stream, and so not checked: notes.csv.")).toBeVisible();
  await app.button("Undo").click();
  await overview.expectStreams(BOTH);
});

test("a table in no stream is no all-clear, and is named beside the zip", async ({ app, overview }) => {
  await overview.pickFolder("may", SHOP);
  await overview.done();
  await overview.pickFolder("june", { ...SHOP, "orders_2.csv": orders(undefined, 6000) });
  await expect(overview.headline).toContainText(/^Not /);
  await app.button("Download").click();
  await expect(app.dialog).toContainText("orders_2.csv");
  await app.button("Add to the project", app.dialog).click();
  await overview.expectStreams({ Customers: 30, Orders: 120 });
  await expect(overview.headline).not.toContainText(/^Not /);
});

test("a file that is saved again replaces itself, in the overview and in its stream", async ({ app, overview }) => {
  await overview.pickFolder("shop", SHOP);
  await overview.done();
  const saved = app.file("shop/customers.csv", customers(20));
  await app.page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(app.alert).toContainText("This result is out of date. Changed or moved since the check: customers.csv.");
  await app.pick(saved);
  await expect(app.alert).toBeHidden();
  await overview.expectStreams({ Customers: 20, Orders: 60 });
  await overview.expectMatched(40);
  await overview.open("Customers");
  await overview.pick({ "customers.csv": customers(25) });
  await app.expectCounts(25, 0);
});

test("another table joins the project, or is checked without it", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.done();
  await overview.pick({ "stores.csv": csv("store,size", "a,1", "b,2") });
  await overview.expectStreams({ ...BOTH, Stores: 2 });
  await app.button("Check without the project").click();
  await app.expectCounts(2, 0);
  await expect(app.button(/^Back to/)).toBeHidden();
});

test("closing a project gives the first screen, and can be taken back", async ({ app, overview }) => {
  await overview.pick({ "orders.csv": orders() });
  await app.done();
  await overview.pick(SHOP);
  await overview.open("Orders");
  await app.button("Remove from the project").click();
  await overview.expectStreams({ Customers: 30 });
  await app.button("Close the project").click();
  await expect(app.button("Try the sample")).toBeVisible();
  await app.button("Take it back").click();
  await app.button("Undo").click();
  await overview.expectStreams(BOTH);
});

test("a project file that is wrong is refused by name, and changes nothing", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.done();
  await overview.pick({ "bad.json": shopProject({}, { lnks: [] }) });
  await expect(app.alert).toContainText("bad.json was not opened");
  await overview.expectStreams(BOTH);
});

test("sixty streams can be narrowed down, and fit a phone", async ({ app, overview }) => {
  const table = (n: number) => [`table ${n}.csv`, csv(`key${n},value${n}`, `a${n},x`, `b${n},y`)];
  await app.page.setViewportSize({ width: 375, height: 700 });
  await overview.pickFolder("org", {
    ...SHOP,
    ...Object.fromEntries(Array.from({ length: 58 }, (_, n) => table(n + 100))),
  });
  await expect(overview.streams).toHaveCount(60);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await app.page.getByLabel("Find a stream").fill("cust");
  await overview.expectStreams({ Customers: 30 });
  await expect(overview.links).toHaveCount(1);
  await overview.open("Customers");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await overview.back();
  await overview.expectStreams({ Customers: 30 });
});

test("a stream opens from the overview without the first screen in between", async ({ app, overview }) => {
  await overview.pick(SHOP);
  await overview.expectStreams(BOTH);
  await app.page.evaluate(() => {
    const note = () => document.querySelector(".start") && document.body.setAttribute("data-saw-start", "");
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await overview.open("Orders");
  await expect(app.page.locator("body")).not.toHaveAttribute("data-saw-start");
});
