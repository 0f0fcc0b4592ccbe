/** The smallest workbook that holds some sheets of text. */

import { crc32 } from "node:zlib";

/** Numbers of two bytes each, the low byte first. */
const shorts = (...numbers: number[]) => Buffer.from(Uint16Array.from(numbers).buffer);
const long = (n: number) => [n & 0xffff, n >>> 16];

/** An archive with no compression. */
export function zip(files: Record<string, string>): Buffer {
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const facts = [10, 0, 0, 0, 33, ...[crc32(data), data.length, data.length].flatMap(long), name.length, 0];
    const listed = shorts(0x4b50, 0x201, 10, ...facts, 0, 0, 0, 0, 0, ...long(entries.length));
    directory = Buffer.concat([directory, listed, name]);
    entries = Buffer.concat([entries, shorts(0x4b50, 0x403, ...facts), name, data]);
  }
  const count = Object.keys(files).length;
  const end = shorts(0x4b50, 0x605, 0, 0, count, count, ...long(directory.length), ...long(entries.length), 0);
  return Buffer.concat([entries, directory, end]);
}

export function workbook(sheets: Record<string, string[][]>): Buffer {
  const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (write: (name: string, id: number) => string) => Object.keys(sheets).map(write).join("");
  const related = (id: number, type: string, path: string) =>
    `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${path}"/>`;
  const row = (cells: string[]) =>
    `<row>${cells.map((it) => `<c t="inlineStr"><is><t>${it}</t></is></c>`).join("")}</row>`;
  const sheet = (rows: string[][]) => `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
  const listed = each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`);
  return zip({
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships>${related(0, "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${listed}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => related(id, "worksheet", `worksheets/${id}.xml`))}</Relationships>`,
    ...Object.fromEntries(Object.values(sheets).map((rows, id) => [`xl/worksheets/${id}.xml`, sheet(rows)])),
  });
}
