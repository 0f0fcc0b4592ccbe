/** The comparison with a real load, the calibration kit and the guide. The exports here are made up. */

import { readFileSync } from "node:fs";
import { type App, csv, expect, test } from "./support.ts";

const STREAM = { version: 1, name: "Orders", primaryKey: "id", fields: [{ name: "n", type: "number" }] };

function record(code: string, row: object, job = "job-2", day = "2020-03-04"): string {
  const json = [row, { dataStreamJobId: job, sourceFile: "in.csv" }].map((value) => JSON.stringify(value));
  return [code, ...json, `${day}T10:00:00Z`].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
}

async function openComparison(app: App, ...rows: string[]): Promise<void> {
  await app.check(app.file("in.csv", csv("id,n", ...rows)), app.file("s.json", STREAM));
  await app.button("Compare with what really happened").click();
}

function chooseExport(app: App, ...records: string[]): Promise<void> {
  const text = csv("error_code__c,error_row__c,error_context__c,error_timestamp__c", ...records);
  return app.choose("Choose the export", app.file("pr.csv", text));
}

const lines = (app: App) => app.dialog.getByRole("region", { name: "Problem records" }).locator("tbody tr");

test("a difference is listed, and the switch that explains it ends it", async ({ app }) => {
  await openComparison(app, "a,1", "a,2", "b,x");
  await app.dialog.getByText("Queries for the export").click();
  await expect(app.dialog).toContainText("FROM PR_Orders__dll");
  await chooseExport(
    app,
    record("DUPLICATE_ROW", { id__c: "a", n__c: 2 }),
    record("TRANSFORM_EVALUATION_ERROR", { id__c: "b", n__c: null }),
    record("DUPLICATE_ROW", { id__c: "<b>old</b>" }, "job-1", "2020-03-01"),
  );
  await expect(app.alert).toContainText("1 problem record predicted and seen, 1 predicted only, 1 seen only");
  await expect(app.alert).toContainText("ran out on 3 April 2020");
  await expect(lines(app)).toHaveText([/^3aDUPLICATE_ROW/]);
  await app.dialog.getByRole("tab", { name: "Predicted only 1" }).click();
  await expect(lines(app)).toHaveText([/^2aDUPLICATE_ROW/]);
  await app.expectAccessible();

  await app.button(/^Switch to this: .*the first survives/).click();
  await expect(app.alert).toContainText("The load agrees");
  await app.dialog.getByLabel("Run", { exact: true }).selectOption("job-1");
  await expect(lines(app)).toHaveText([/^Not found<b>old<\/b>/]);
});

test("the Query API's reply and pasted rows stand in for an export", async ({ app }) => {
  await openComparison(app, "a,1", "a,2");
  const names = ["error_code__c", "error_row__c"];
  const row = (n: number) => ["DUPLICATE_ROW", JSON.stringify({ id__c: "a", n__c: n })];
  const reply = { data: [row(1)], metadata: names.map((name) => ({ name })) };
  await app.choose("Choose the export", app.file("reply.json", reply));
  await expect(app.alert).toContainText("The load agrees");

  await app.dialog.getByLabel("Or paste rows").evaluate(
    (box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [names, row(2)].map((cells) => cells.join("\t")).join("\n"),
  );
  await expect(app.dialog).toContainText("Pasted result 1");
  await expect(app.alert).toContainText("1 predicted only, 1 seen only");
});

test("the lists and the download hold every record", async ({ app }) => {
  await openComparison(app, ...Array.from({ length: 70 }, (_, n) => `k${n},x`));
  await chooseExport(app);
  await expect(lines(app)).toHaveCount(50);
  await app.button("Next").click();
  await expect(lines(app).last()).toContainText("k69");
  expect(JSON.parse((await app.save("Download the comparison")).text).predictedOnly).toHaveLength(70);
});

test("the counts alone are compared, and wrong input is named", async ({ app }) => {
  await openComparison(app, "a,1", "b,x");
  const enter = async (name: string, text: string) => {
    await app.dialog.getByLabel(name).fill(text);
    await app.dialog.getByLabel(name).press("Enter");
  };
  await enter("Records Processed", "2");
  await expect(app.alert).toContainText("The load agrees");
  await enter("Records Added", "1.5");
  await expect(app.alert).toContainText("“1.5” is not a count");
  await enter("Records Added", "1");
  await enter("Day of the load", "2020-01-01");
  await expect(app.alert).toContainText("31 January 2020");
  await expect(app.button(/^Switch to this: .*does not load/)).toBeVisible();
  await app.choose("Choose the export", app.file("wrong.csv", csv("id", "a")));
  await expect(app.alert).toContainText("has no column “error_code__c”");
});

test("the kit's exports set the stream's assumptions", async ({ app }) => {
  await app.check(app.file("in.csv", csv("id,n", "a,1", "a,2")), app.file("s.json", STREAM));
  await app.panel.getByText("Assumptions").click();
  await app.button("Test them in your sandbox").click();
  const [header = "", sound = "", ...rest] = (await app.save("rowcall-kit-1.csv")).text.split("\n");
  const firstOfThree = rest.find((row) => row.includes(",tie,")) ?? "";
  const valid = rest.filter((row) => row.replace(/\d{3}/g, "") === sound.replace(/\d{3}/g, "") && /,key-/.test(row));
  await app.choose("Choose the exports", app.file("lake.csv", csv(header, sound, firstOfThree, ...valid)));
  await expect(app.alert).toContainText("did not hold");
  await app.expectAccessible();
  expect((await app.save("Download the summary")).text).toContain("`duplicates`: `keep-first`");
  await app.button("Set the stream to your org's answers").click();
  await app.button("Close", app.dialog).click();
  await expect(app.setting("Repeated key")).toHaveValue("keep-first");
});

test("the guide is the one in the docs, and loads when it is asked for", async ({ app, page }) => {
  const late = () => page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("/loads-")));
  expect(await late()).toBe(false);
  await app.button("Count too low?").click();
  const source = readFileSync("docs/guide.md", "utf8");
  await expect(app.dialog.getByRole("heading")).toHaveText(source.match(/(?<=^#+ ).+/gm) ?? []);
  await expect(app.dialog.locator(".evidence")).toHaveCount(source.match(/\*\*\w+\*\*/g)?.length ?? 0);
  await expect(app.dialog).not.toContainText(/\*\*|`|\]\(/);
  expect(await late()).toBe(true);
  await app.expectAccessible();
});
