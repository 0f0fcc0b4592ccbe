/** Importing Salesforce's definitions, and carrying a stream over to Data 360. */

import { type App, csv, expect, nativeReport, SAMPLE, test } from "./support.ts";

const SCHEMA = `openapi: 3.0.3
components:
  schemas:
    members:
      properties:
        id: { type: string }
    loans:
      properties:
        member: { type: string, maxLength: 8 }
        copy: { type: number }
        due: { type: string, format: date }
`;

const LOANS = csv("member,copy,due", "A,1,2026-03-01", "A,2,2026-02-30", "A,1,2026-03-02", "B,1,2026-03-02");

function element(name: string, children: object, more = ""): string {
  const inside = Object.entries(children).map(([child, text]) => `<${child}>${text}</${child}>`);
  return `<${name}>${inside.join("")}${more}</${name}>`;
}

/** An Engagement stream with a formula key and no event time, and its template. */
function metadata(app: App): string[] {
  const fields = [
    { fullName: "member", datatype: "S" },
    { fullName: "copy", datatype: "N" },
    { fullName: "due", datatype: "D", dateFormat: "yyyy-MM-dd" },
    {
      fullName: "Loan_Key",
      masterLabel: "Loan Key",
      datatype: "S",
      isFormula: "true",
      fieldFormula: "CONCAT(sourceField[&apos;member&apos;], sourceField[&apos;copy&apos;])",
      primaryIndexOrder: "1",
    },
  ].map((field) => element("dataSourceFields", field));
  const settings = { dataSourceObject: "Loans1", objectCategory: "Model.Engagement", refreshMode: "UPSERT" };
  return [
    app.file(
      "Loans1.dataSourceObject-meta.xml",
      element("DataSourceObject", { masterLabel: "Loans" }, fields.join("")),
    ),
    app.file("Loans_7.dataStreamTemplate-meta.xml", element("DataStreamTemplate", settings)),
  ];
}

function reply(formula: string, label = "Loans"): object {
  const mappings = [{ formula, targetFieldName: "Code", targetFieldReturntype: "TEXT" }];
  const sourceFields = ["member", "copy", "due"].map((name) => ({ name, datatype: "TEXT" }));
  const dataLakeObjectInfo = { fields: [{ name: "Code", isPrimaryKey: true }] };
  return { dataStreams: [{ name: label, sourceFields, mappings, dataLakeObjectInfo }] };
}

async function answer(app: App, title: string, ...choices: string[]): Promise<void> {
  await expect(app.dialog.getByRole("heading")).toHaveText(title);
  await expect(app.button("Continue")).toBeDisabled();
  for (const choice of choices) await app.dialog.getByLabel(choice, { exact: true }).check();
  await app.expectAccessible();
  await app.button("Continue").click();
}

test("a schema dropped with its file asks for the object and the key, and lists what it left", async ({ app }) => {
  const file = app.file("loans.csv", LOANS);
  await app.pick(app.file("library.yaml", SCHEMA), file);
  await answer(app, "Choose the object", "loans");
  await answer(app, "Choose the primary key", "member", "copy");
  await app.expectCounts(4, 2);
  await expect(app.setting("Connector")).toHaveValue("bulk-api");
  await expect(app.alert).toContainText("“member” has “maxLength”, which Rowcall does not check.");
  await app.expectAccessible();

  const saved = await app.save("Save the stream file");
  expect(await app.report()).toEqual(nativeReport(file, "--stream", saved.path));
  await app.button("Dismiss the notes").click();
  await expect(app.alert).toBeHidden();
});

test("metadata alone sets the stream up for the next file", async ({ app }) => {
  await app.pick(...metadata(app));
  await answer(app, "Choose the event time", "due");
  await expect(app.setting("Primary key")).toHaveValue("Loan Key");
  await app.pick(app.file("loans.csv", LOANS));
  await app.expectCounts(4, 2);
  await expect(app.headline).toContainText("PR_Loans");
  await expect(app.alert).toBeHidden();
});

for (const order of [
  [0, 1],
  [1, 0],
]) {
  test(`the two files of a definition can be dropped one after the other, from file ${order[0]}`, async ({ app }) => {
    const [first = "", second = ""] = order.map((index) => metadata(app)[index]);
    await app.pick(first);
    await expect(app.alert.or(app.panel).or(app.dialog).first()).toBeVisible();
    await app.pick(
      app.file("Books_7.dataStreamTemplate-meta.xml", element("DataStreamTemplate", { dataSourceObject: "Books1" })),
    );
    await expect(app.alert.filter({ hasText: "Books_7" })).toContainText("drop that next");
    await app.pick(second);
    await answer(app, "Choose the event time", "due");
    await expect(app.setting("Primary key")).toHaveValue("Loan Key");
    await expect(app.setting("Refresh mode")).toHaveValue("upsert");
  });
}

test("a Connect API reply is told from a stream file, and the import can be undone", async ({ app }) => {
  await app.check(app.file("loans.csv", LOANS), app.file("s.json", { version: 1, primaryKey: "due" }));
  await app.expectCounts(4, 1);
  await app.pick(app.file("reply.json", reply("UPPER(sourceField[&#39;member&#39;])")));
  await app.expectCounts(4, 2);
  await app.button("Undo").click();
  await app.expectCounts(4, 1);
});

test("a formula that cannot be previewed gives no verdict, and names stay text", async ({ app, page }) => {
  await app.pick(app.file("loans.csv", LOANS), app.file("reply.json", reply("SOUNDEX(member)", "<img src=x>")));
  await expect(app.alert).toHaveText([
    /^<img src=x> was imported.*cannot preview the formula of “Code”/,
    /The stream needs a change/,
  ]);
  await expect(page.locator("main img[src=x]")).toHaveCount(0);
});

test("a failed or cancelled import changes nothing", async ({ app, page }) => {
  await app.check(app.file("loans.csv", LOANS), app.file("s.json", { version: 1, name: "Mine", primaryKey: "due" }));
  await app.pick(app.file("bomb.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), SAMPLE);
  await expect(app.alert).toContainText("bomb.xml has a DOCTYPE");

  await app.pick(app.file("library.yaml", SCHEMA), SAMPLE);
  await answer(app, "Choose the object", "loans");
  await expect(app.dialog).toContainText("Choose the primary key");
  await page.keyboard.press("Escape");
  await app.expectCounts(4, 1);
  await expect(app.setting("Name")).toHaveValue("Mine");
});

test("a stream that is opened during a question wins, and a data file waits for the answer", async ({ app }) => {
  await app.pick(app.file("library.yaml", SCHEMA));
  await expect(app.dialog).toBeVisible();
  await app.pick(app.file("s.json", { version: 1, name: "Mine", primaryKey: "due" }));
  await expect(app.setting("Name")).toHaveValue("Mine");
  await expect(app.dialog).toBeHidden();

  await app.pick(...metadata(app));
  await expect(app.dialog).toBeVisible();
  await app.pick(app.file("loans.csv", LOANS));
  await answer(app, "Choose the event time", "due");
  await expect(app.headline).toContainText("PR_Loans");
});

test("the panel offers the set-up sheet, the schema and a template", async ({ app, page }) => {
  const fields = [
    { name: "member" },
    { name: "due", type: "date" },
    { name: "Loan Key", formula: "CONCAT(member, '-', due)" },
  ];
  await app.pick(app.file("s.json", { version: 1, name: "Loans", primaryKey: "Loan Key", fields }));
  expect((await app.save("Download a blank template")).text).toBe("member,due\r\n");

  await app.button("Set-up sheet").click();
  const formula = "CONCAT(sourceField['member'], '-', sourceField['due'])";
  await expect(app.dialog.locator("pre")).toHaveText(["yyyy-MM-dd", formula]);
  await app.expectAccessible();
  expect((await app.save("Download the sheet")).text).toContain(formula);
  await page.keyboard.press("Escape");

  await app.button("Ingestion API schema").click();
  const schema = await app.save("Download the schema");
  await app.expectAccessible();
  await page.keyboard.press("Escape");
  await app.pick(schema.path);
  await answer(app, "Choose the primary key", "member");
  await expect(app.setting("Type of due")).toHaveValue("date");
});

test("a schema that the platform would refuse is not written", async ({ app }) => {
  await app.check(app.file("loans.csv", csv("id,Due date,version", "1,a,b")));
  await app.button("Ingestion API schema").click();
  await expect(app.alert).toContainText(/in a name: “Due date”.*reserved name: “version”/);
  await expect(app.button("Download the schema")).toBeDisabled();
});
