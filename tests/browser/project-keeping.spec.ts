/** A project outside the page: its file, its link, its saved copy, its downloads, and an org's definitions. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { customers, orders, SHOP, shopProject, test } from "./projects.ts";
import { csv, expect } from "./support.ts";

const BOTH = { Customers: 30, Orders: 60 };

test("the downloads are one zip, one report and a project file that opens again", async ({ app, overview }) => {
  await overview.pickFolder("shop", { ...SHOP, "orders.csv": `${orders()},C-100,1.50,web\n` });
  await overview.done();
  await app.button("Download").click();
  await expect(app.button("Download the zip of all files")).toBeDisabled();
  await app.dialog.getByLabel("Upsert").click();
  const archive = await app.save("Download the zip of all files");
  expect(archive.text).toMatch(/customers.*ready.*orders.*problems/is);
  await app.expectAccessible();
  expect((await app.save("Download the report")).text).toContain("Orders.customer_id");
  expect(JSON.parse((await app.save("Download the JSON report")).text).links).toMatchObject([{ matched: 60 }]);
  const { path } = await app.save("Download the project file");

  await app.page.keyboard.press("Escape");
  await app.button("Close the project").click();
  await app.pick(path);
  await expect(app.page.getByRole("heading", { name: "2 streams and 1 link" })).toBeVisible();
  await overview.pickFolder("next", SHOP);
  await overview.expectStreams(BOTH);
  await expect(app.page.getByLabel("Refresh mode")).toHaveValue(/upsert|Differs/);
});

test("a link opens the project with no rows, and names what it changes", async ({ app, overview }) => {
  await overview.pick({ ...SHOP, "orders.csv": orders((n) => `C-${100 + (n % 30)} `), "p.json": shopProject() });
  await app.button("See the fix").click();
  await app
    .button(/^Apply/, app.dialog.getByRole("listitem").filter({ hasText: "Changes the download" }).first())
    .click();
  await expect(overview.links).toContainText("With your fixes");
  await app.page.keyboard.press("Escape");
  await app.button("Share").click();
  const address = await app.dialog.getByLabel("Link", { exact: true }).inputValue();
  await app.expectAccessible();
  await app.page.keyboard.press("Escape");
  await app.button("Close the project").click();

  await app.page.goto(address.slice(0, -9));
  await expect(app.alert.filter({ hasText: "The link was not opened" })).toBeVisible();
  await app.page.goto("about:blank");
  await app.page.goto(address);
  await expect(app.page.getByRole("heading", { name: "Shop" })).toBeVisible();
  await app.expectAccessible();
  await overview.pickFolder("june", { "customers.csv": customers() });
  await expect(app.page.getByText("1 file is missing: orders.csv.")).toBeVisible();
  await expect(app.page.getByText("This link changes the files that Rowcall gives back")).toBeVisible();
});

test("a project that is too large for a link is shared as its file", async ({ app, overview }) => {
  const name = (text: string) => `f${createHash("sha256").update(text).digest("hex").slice(0, 30)}`;
  const streams = Array.from({ length: 20 }, (_, n) => ({
    files: [`${n}.csv`],
    stream: {
      version: 1,
      name: `S${n}`,
      primaryKey: name(`${n} 0`),
      fields: Array.from({ length: 100 }, (_, at) => ({ name: name(`${n} ${at}`) })),
    },
  }));
  await overview.pick({ "p.json": shopProject({}, { streams, links: [] }) });
  await app.button("Share").click();
  await expect(app.dialog).toContainText("too large for a link");
  expect(JSON.parse((await app.save("Download the project file")).text).streams).toHaveLength(20);
});

test("a reload keeps the project but no row, and a closed project stays closed", async ({ app, overview }) => {
  await overview.pickFolder("shop", { ...SHOP, "keyless.csv": csv("a,b", "x,y", "x,y") });
  await app.page.getByLabel("Refresh mode").selectOption("full");
  const stored = () => app.page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
  await expect.poll(stored).toContain("full");
  expect(await stored()).not.toMatch(/C-1\d\d|Lyon/);
  await app.page.reload();
  await expect(app.page.getByText("Your project was restored")).toBeVisible();
  await overview.pick(SHOP);
  await overview.expectMatched(60);
  await expect(app.page.getByLabel("Refresh mode")).toHaveValue("full");
  await app.button("Close the project").click();
  expect(await stored()).not.toContain("project");
});

test("a saved project records each month's check once", async ({ app, overview }) => {
  await overview.pickFolder("shop", SHOP);
  await app.button("Save").click();
  await app.button("Save", app.dialog).click();
  await expect(app.dialog).toContainText("2 streams · 1 check");
  await app.expectAccessible();
  await app.page.keyboard.press("Escape");
  await app.button("Close the project").click();
  await app.page.reload();

  await expect(app.button("My projects")).toBeVisible();
  await overview.pickFolder("again", SHOP);
  await app.button("Check with shop").click();
  await expect(app.page.getByText("with 1 check.")).toBeVisible();
  await overview.done();
  await overview.pickFolder("june", { ...SHOP, "customers.csv": customers(20) });
  await expect(app.page.getByText("with 2 checks")).toBeVisible();
  await expect(app.alert.filter({ hasText: "Orders.customer_id" })).toBeVisible();
  await app.button("History").click();
  await expect(app.dialog.getByRole("row", { name: /^Orders\.customer_id/ })).toContainText("20 unmatched0 unmatched");
  await app.expectAccessible();
});

test("what version 1 stored opens whole, and a newer record is left alone", async ({ app, overview }) => {
  const { local, session } = JSON.parse(readFileSync("tests/fixtures/project-storage-v1.json", "utf8"));
  const newer = JSON.stringify({ version: 99 });
  await app.page.evaluate(
    ([local, session, newer]) => {
      for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
      for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, JSON.stringify(value));
      localStorage.setItem("rowcall:project:newer", newer);
    },
    [local, session, newer],
  );
  await app.page.reload();
  await expect(app.page.getByRole("heading", { name: "2 streams and 1 link" })).toBeVisible();
  await app.button("Save").click();
  await expect(app.dialog).toContainText("1 more is damaged or from a newer Rowcall");
  await app.button("Open shop").click();
  await overview.pickFolder("june", { ...SHOP, "customers.csv": customers(20) });
  await overview.expectMatched(40);
  await expect(app.page.getByText("with 2 checks")).toBeVisible();
  await app.button("Save").click();
  await app.button("Delete shop").click();
  await app.button("Delete it and its history").click();
  expect(await app.page.evaluate(() => ({ ...localStorage }))).toEqual({ "rowcall:project:newer": newer });
});

/** The metadata of a stream with a key and a label. Source format has a `suffix` on each file, and Metadata API format none. */
function metadata(name: string, suffix: string): Record<string, string> {
  const tag = (element: string, ...content: string[]) => `<${element}>${content.join("")}</${element}>`;
  const field = (label: string, keyOrder: number) =>
    tag(
      "mktDataTranFields",
      tag("fullName", label),
      tag("datatype", "S"),
      tag("externalName", label),
      tag("primaryIndexOrder", `${keyOrder}`),
    );
  const label = tag("masterLabel", name);
  return {
    [`dataStreamDefinitions/${name}.dataStreamDefinition${suffix}`]: tag(
      "DataStreamDefinition",
      label,
      tag("mktDataTranObject", name),
    ),
    [`mktDataTranObjects/${name}.mktDataTranObject${suffix}`]: tag(
      "MktDataTranObject",
      label,
      field(`${name}_No`, 1),
      field(`${name}_Label`, 0),
    ),
  };
}

test("an org's retrieve becomes a project, whose files are dropped next", async ({ app, overview }) => {
  const other = { "classes/Tool.cls": "class Tool {}", "classes/Tool.cls-meta.xml": "<ApexClass/>" };
  await overview.pickFolder("org", { ...metadata("Stores", "-meta.xml"), ...metadata("Regions", ""), ...other });
  await expect(app.page.getByRole("heading", { name: "2 streams and 0 links" })).toBeVisible();
  await app.button("Stores").click();
  await expect(app.setting("Primary key")).toHaveValue("Stores_No");
  await overview.pick({ "export.csv": csv("Stores_No,Stores_Label", "1,a", "2,b") });
  await app.expectCounts(2, 0);
  await overview.back();
  await overview.expectStreams({ Stores: 2, Regions: 0 });
});
