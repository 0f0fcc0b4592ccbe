import type { Delimiter, FileInfo, FileOptions } from "../engine/types.ts";
import { contents, files, lastResult, status, undecodedFiles } from "../state/check.ts";
import { change, snapshot } from "../state/shown.ts";
import { changeReading, readingOf, streamAsRead } from "../state/snapshot.ts";
import { editStream, stream, streamToKeep } from "../state/stream.ts";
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

/** Changes how the open files are read, or only some of them. With none open, it changes what the stream expects. */
function editFile(options: FileOptions, only?: File[]): void {
  if (files.value.length > 0) change(changeReading(options, only));
  else editStream({ file: { ...stream.value.file, ...options } });
}

function setHeaderRow(text: string): void {
  if (/^\s*([1-9]\d{0,8})?\s*$/.test(text)) editFile({ headerRow: text.trim() ? Number(text) : undefined });
}

function describe({ delimiter, headerRow, packing }: FileInfo): string {
  if (packing.typed) return packing.typed.format === "parquet" ? "Parquet" : "JSON";
  const form = packing.sheet
    ? [`Sheet ${packing.sheet}`]
    : [packing.archive, DELIMITERS[delimiter], packing.encoding ?? "UTF-8"];
  return [...form, `header on row ${headerRow}`].filter(Boolean).join(" · ");
}

/** The list of encodings to read some files in. Unless it is told which, it is about those that are not UTF-8, or all. */
export function EncodingSelect({
  only = undecodedFiles.value,
  ...named
}: {
  id?: string;
  label?: string;
  only?: File[];
}) {
  const [file] = only ?? files.value;
  const declared = file ? readingOf(snapshot.value, file) : stream.value.file;
  const found = contents.value.find((content) => content.file === file)?.texts[0]?.packing?.encoding;
  return (
    <Select
      {...named}
      value={(declared?.encoding ?? found ?? "utf-8").toLowerCase()}
      options={ENCODINGS}
      onChange={(encoding) => editFile({ encoding }, only)}
    />
  );
}

/** Choices about reading stay with their files. This offers to make them the stream's. */
function Scope() {
  const [expected = {}, chosen = {}] = [stream.value.file, streamToKeep.value.file];
  const options = ["encoding", "delimiter", "headerRow", "sheet"] as const;
  if (options.every((option) => expected[option] === chosen[option])) return null;
  return (
    <p class="hint">
      These choices apply only to the {files.value.length > 1 ? "files that are" : "file that is"} open, and go into a
      stream that you save or share.{" "}
      <button type="button" class="link" onClick={() => editStream({ file: chosen })}>
        Use them for the next files too
      </button>
    </p>
  );
}

/** How the files were read, with an override for each choice. */
export function Reading() {
  const options = streamAsRead(snapshot.value).file ?? {};
  const readings = lastResult.value?.overview.files ?? [];
  const [first] = readings;
  // A typed file leaves nothing to choose, except the encoding of JSON.
  if (first && readings.every(({ packing }) => packing.typed)) {
    return first.packing.typed?.json ? (
      <div class="stream-section">
        <Fold title="Reading" gist={describe(first)}>
          <div class="settings">
            <Setting name="Encoding">{(id) => <EncodingSelect id={id} />}</Setting>
          </div>
        </Fold>
      </div>
    ) : null;
  }
  const sheets = [...new Set(readings.flatMap((reading) => reading.packing.sheets ?? []))];
  const unreadable = (status.value.state === "failed" || status.value.state === "mismatch") && !first;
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
                  options={[["", "The first with data"], ...sheets.map((sheet) => [sheet, sheet] as const)]}
                  onChange={(sheet) => editFile({ sheet: sheet || undefined })}
                />
              )}
            </Setting>
          )}
          {files.value.length <= 1 && <Setting name="Encoding">{(id) => <EncodingSelect id={id} />}</Setting>}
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
        {files.value.length > 1 &&
          files.value.map((file, index) => (
            <Setting key={index} name={`Encoding of ${file.name}`}>
              {(id) => <EncodingSelect id={id} only={[file]} />}
            </Setting>
          ))}
        <Scope />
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
