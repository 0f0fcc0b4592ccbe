/** A project's links and unions: their rows, their fixes, and their diagram. */

import { type Box, layOut } from "../../www/src/project/links/layout.ts";
import { customers, orders, SHOP, shopProject, test } from "./projects.ts";
import { csv, expect } from "./support.ts";

const undashed = orders((n) => `C${100 + (n % 30)}`);

test("a link lists its unmatched rows, with values from both sides", async ({ app, overview }) => {
  await overview.pick({
    ...SHOP,
    "orders.csv": orders((n) => (n < 57 ? `C-${100 + (n % 30)}` : `X${n}`)),
    "p.json": shopProject(),
  });
  await overview.expectMatched(57);
  await expect(overview.headline).toContainText("Not ready");
  await overview.openLink();
  await expect(app.rows).toHaveText([/X57/, /X58/, /X59/]);
  await expect(app.dialog.getByRole("definition").filter({ hasText: "X57" })).toBeVisible();
  await expect(app.dialog.getByRole("definition").filter({ hasText: "C-100" })).toBeVisible();
  await app.expectAccessible();

  await app.button("Matched 57").click();
  await app.grid.press("ControlOrMeta+End");
  await expect(app.rows.last()).toContainText("C-126");
  await app.dialog.getByLabel("Unmatched rows allowed").fill("3");
  await app.page.keyboard.press("Enter");
  await expect(overview.headline).not.toContainText("Not ready");
});

test("rows that lose their match lead to the rows that do not load", async ({ app, overview }) => {
  const fields = [{ name: "customer_id" }, { name: "city", required: true }, { name: "tier" }];
  const files = { ...SHOP, "customers.csv": customers().replace("C-101,Lyon", "C-101,") };
  await overview.pick({ ...files, "p.json": shopProject({ fields }) });
  await expect(overview.links).toHaveAttribute("data-parent-lost", "2");
  await app.button("Show those rows").click();
  await expect(app.rows).toHaveText([/C-101.*required/]);
  await app.button("Open Customers").click();
  await app.expectCounts(30, 1);
});

test("a near miss is proposed, and a formula repairs it", async ({ app, overview }) => {
  await overview.pick({ ...SHOP, "orders.csv": undashed });
  await overview.expectMatched(0);
  await app.button("See the fix").click();
  const fix = app.dialog.getByRole("listitem").filter({ hasText: "A formula field in Data 360" }).first();
  await expect(fix).toContainText("All 60 rows match");
  await app.expectAccessible();
  await app.button(/^Apply/, fix).click();
  await overview.expectMatched(60);
  await app.button("Take it back").click();
  await overview.expectMatched(0);
});

test("a rewrite repairs the download, and the files as they are still fail", async ({ app, overview }) => {
  await overview.pick({ ...SHOP, "orders.csv": orders((n) => `C-${100 + (n % 30)} `) });
  await app.button("See the fix").click();
  await app
    .button(/^Apply/, app.dialog.getByRole("listitem").filter({ hasText: "Changes the download" }).first())
    .click();
  await expect(overview.links).toContainText("With your fixes: All 60 rows match");
  await overview.expectMatched(0);
  await expect(overview.headline).toContainText("Not ready");
});

test("a changed key shows the link that it breaks, and offers the same on the other side", async ({
  app,
  overview,
}) => {
  await overview.pick({ ...SHOP, "p.json": shopProject() });
  await overview.open("Customers");
  await app.button("Use a formula").click();
  await app.pasteFormula("CONCAT('CRM_', sourceField['customer_id'])");
  await app.dialog.locator(".dialog-foot .primary").click();
  const broken = app.alert.filter({ hasText: "The last change broke 1 link" });
  await app.button(/^Apply/, broken).click();
  await expect(broken).toBeHidden();
  await overview.back();
  await overview.expectMatched(60);
  await expect(overview.links).not.toContainText("Customers.customer_id");
});

test("an edit by hand reaches the links, outlasts the stream's view, and can be undone", async ({ app, overview }) => {
  const project = JSON.stringify(shopProject());
  await overview.pickFolder("shop", {
    ...SHOP,
    "customers.csv": customers().replace("C-100", "X-100"),
    "p.json": project,
  });
  await overview.expectMatched(58);
  await overview.open("Customers");
  await app.grid.getByRole("gridcell", { name: "X-100" }).click();
  await app.page.keyboard.type("C-100");
  await app.page.keyboard.press("Enter");
  await overview.back();
  await overview.expectMatched(60);
  await expect(overview.summary).toContainText("with your edits by hand");
  await overview.open("Customers");
  await expect(app.rows.first()).toContainText("C-100");
  await app.button("Undo").click();
  await expect(app.rows.first()).toContainText("X-100");
  await app.button("Redo").click();
  await overview.back();
  await overview.expectMatched(60);

  await overview.pick({ "customers.csv": customers(29) });
  await overview.expectMatched(58);
  await expect(app.alert.filter({ hasText: "Your edits by hand went with the files" })).toBeVisible();
  await app.button("Take it back").click();
  await overview.expectMatched(60);
});

test("a corrected problem file joins its stream, and repairs the link", async ({ app, overview }) => {
  await overview.pick({ ...SHOP, "customers.csv": customers().replace("C-101", ""), "p.json": shopProject() });
  await overview.expectMatched(58);
  await overview.open("Customers");
  await app.button("Download").click();
  const { text } = await app.save("Download the problem file");
  await app.page.keyboard.press("Escape");
  await overview.back();
  await overview.pick({ "corrected.csv": text.replace(",Lyon", "C-101,Lyon") });
  await overview.expectMatched(60);
  await expect(overview.streams).toHaveCount(2);
});

test("a link is removed, found again, and added by hand", async ({ app, overview }) => {
  await overview.pick(SHOP);
  for (const restore of ["Find links", "Add a link"]) {
    await overview.openLink();
    await app.button("Remove the link").click();
    await expect(overview.links).toHaveCount(0);
    await app.button(restore).click();
  }
  const [from, to] = [app.dialog.getByRole("group").first(), app.dialog.getByRole("group").last()];
  await from.getByLabel("Stream").selectOption("Orders");
  await from.getByLabel("Field").selectOption("customer_id");
  await to.getByLabel("Stream").selectOption("Customers");
  await app.expectAccessible();
  await app.button("Add the link").click();
  await overview.expectMatched(60);
});

test("a union shows shared keys side by side, and its prefixes reach the links", async ({ app, overview }) => {
  const members = csv("member,level", "C-100,gold", "C-101,base", "M-7,base");
  await overview.pick({ ...SHOP, "p.json": shopProject() });
  await overview.done();
  await overview.pick({ "members.csv": members });
  await expect(overview.streams).toHaveCount(3);
  await app.button("Add a union").click();
  await app.dialog.getByLabel("Customers").check();
  await app.dialog.getByLabel("Members").check();
  await app.button("Add the union").click();
  const union = app.page.getByTestId("union");
  await expect(union).toHaveAttribute("data-shared-keys", "2");
  await union.getByRole("button").click();
  await expect(app.rows).toHaveText([/C-100.*Graz.*gold/, /C-101.*Lyon.*base/]);
  await app.expectAccessible();
  await app.dialog.getByLabel("Customers").fill("CRM_");
  await app.button("Apply the prefixes").click();
  await expect(union).toHaveAttribute("data-shared-keys", "0");
  await expect(overview.links.filter({ hasText: /Orders\.customer_id Prefixed/ })).toHaveAttribute(
    "data-matched",
    "60",
  );
});

test("the diagram lays no box over another, with loops, cycles and repeated links", () => {
  let seed = 7;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 100; round++) {
    const widths = Array.from({ length: 1 + below(12) }, () => 60 + below(90));
    const link = () => ({ from: below(widths.length), to: below(widths.length), labelWidth: 50 });
    const links = Array.from({ length: 1 + below(20) }, link);
    const { nodes, edges, width, height } = layOut(widths, links);
    const boxes = [...nodes, ...edges.map(({ label }) => label)];
    const meet = (a: Box, b: Box) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 25;
    expect(boxes.filter((a) => boxes.some((b) => meet(a, b)))).toEqual([]);
    expect(boxes.filter(({ x, y, width: own }) => !(x >= 0 && x + own <= width && y > 0 && y < height))).toEqual([]);
    expect(edges.map(({ route }) => [route[0], route.at(-1)])).toEqual(
      links.map(({ from, to }) => [nodes[from], nodes[to]]),
    );
  }
});
