import type { Delimiter, FileOptions, FileInfo } from "../engine/types.ts";
import { lastResult, status } from "../state/check.ts";
import { editStream, stream } from "../state/stream.ts";
import { Fold } from "../ui/blocks.tsx";
import { count } from "../ui/format.ts";
import { optionsOf, Select, Setting, TextInput } from "../ui/inputs.tsx";
import { Guess } from "../ui/marks.tsx";

const DELIMITERS: Record<Delimiter, string> = {
  ",": "Comma",
  "\t": "Tab",
  ";": "Semicolon",
  "|": "Pipe",
  "^": "Caret",
  "¦": "Broken bar",
  "\u0001": "U+0001",
};

/** The commonest. A stream file may name any other that browsers know. */
const ENCODINGS = optionsOf<string>({
  "utf-8": "UTF-8",
  "windows-1252": "Western (Windows-1252)",
  "iso-8859-15": "Western (ISO-8859-15)",
  macintosh: "Western (Mac)",
  "windows-1250": "Central European (Windows-1250)",
  "iso-8859-2": "Central European (ISO-8859-2)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
  "windows-1258": "Vietnamese (Windows-1258)",
  shift_jis: "Japanese (Shift_JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  "euc-kr": "Korean (EUC-KR)",
  gb18030: "Chinese, simplified (GB18030)",
  big5: "Chinese, traditional (Big5)",
  "utf-16le": "UTF-16, little-endian",
  "utf-16be": "UTF-16, big-endian",
});

function editFile(change: FileOptions): void {
  editStream({ file: { ...stream.value.file, ...change } });
}

function setHeaderRow(text: string): void {
  if (/^\s*\d{0,9}\s*$/.test(text)) editFile({ headerRow: text.trim() ? Number(text) : undefined });
}

function describe({ delimiter, headerRow, packing }: FileInfo): string {
  const form = packing.sheet
    ? [`Sheet ${packing.sheet}`]
    : [packing.archive, DELIMITERS[delimiter], packing.encoding ?? "UTF-8"];
  return [...form, `header on row ${headerRow}`].filter(Boolean).join(" · ");
}

/** The list of encodings to read the files in. */
export function EncodingSelect(named: { id?: string; label?: string }) {
  const encoding = stream.value.file?.encoding ?? lastResult.value?.overview.files[0]?.packing.encoding ?? "utf-8";
  return (
    <Select
      {...named}
      value={encoding.toLowerCase()}
      options={ENCODINGS}
      onChange={(to) => editFile({ encoding: to })}
    />
  );
}

/** How the files were read, with an override for each choice. */
export function Reading() {
  const options = stream.value.file ?? {};
  const readings = lastResult.value?.overview.files ?? [];
  const [first] = readings;
  const sheets = [...new Set(readings.flatMap((reading) => reading.packing.sheets ?? []))];
  const unreadable = status.value.state === "failed" && !first;
  const automatic = first && !options.delimiter ? `${DELIMITERS[first.delimiter]} (automatic)` : "Automatic";

  return (
    <div class="stream-section">
      <Fold key={unreadable} title="Reading" gist={first && describe(first)} open={unreadable}>
        <div class="settings">
          {(sheets.length > 0 || options.sheet) && (
            <Setting name="Sheet">
              {(id) => (
                <Select
                  id={id}
                  value={options.sheet ?? ""}
                  options={[["", "The first"], ...sheets.map((sheet) => [sheet, sheet] as const)]}
                  onChange={(sheet) => editFile({ sheet: sheet || undefined })}
                />
              )}
            </Setting>
          )}
          <Setting name="Encoding">{(id) => <EncodingSelect id={id} />}</Setting>
          <Setting
            name="Delimiter"
            mark={
              first &&
              !options.delimiter && (
                <Guess of="the delimiter" onConfirm={() => editFile({ delimiter: first.delimiter })} />
              )
            }
          >
            {(id) => (
              <Select
                id={id}
                value={options.delimiter ?? ""}
                options={optionsOf<Delimiter | "">({ "": automatic, ...DELIMITERS })}
                onChange={(delimiter) => editFile({ delimiter: delimiter || undefined })}
              />
            )}
          </Setting>
          <Setting
            name="Header row"
            mark={
              first &&
              !options.headerRow && (
                <Guess of="the header row" onConfirm={() => editFile({ headerRow: first.headerRow })} />
              )
            }
          >
            {(id) => (
              <TextInput
                id={id}
                value={options.headerRow?.toString() ?? ""}
                placeholder={first ? `${first.headerRow} (automatic)` : "Automatic"}
                onChange={setHeaderRow}
              />
            )}
          </Setting>
        </div>
        {readings.length > 1 &&
          readings.map((reading, index) => (
            <p key={index} class="hint">
              <strong>{reading.name}</strong>: {count(reading.records, "row")} · {describe(reading)}
            </p>
          ))}
      </Fold>
    </div>
  );
}
