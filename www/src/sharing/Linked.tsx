/** The page as it is opened from a link: for someone who has a file to check, and nothing to set up. */

import type { Link } from "../engine/types.ts";
import { DropHeading } from "../start/DropHeading.tsx";
import { Privacy } from "../start/Privacy.tsx";
import { Button } from "../ui/Button.tsx";
import { chooseFiles, saveFile } from "../ui/files.ts";
import { count } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { StreamNote } from "../ui/StreamNote.tsx";
import { Columns, Departures } from "./Contents.tsx";
import { linked, opened } from "./state.ts";

function SettingsToggle() {
  const current = linked.value;
  if (!current) return null;
  const toggle = () => {
    opened.value = { ...current, showSettings: !current.showSettings };
  };
  return (
    <Button kind="quiet" expanded={current.showSettings} onClick={toggle}>
      {current.showSettings ? "Hide the settings" : "Show the settings"}
    </Button>
  );
}

/** Before a file is dropped: whose stream this is, and what it expects. */
export function LinkStart({ link: { contents, template } }: { link: Link }) {
  const saveTemplate = () =>
    saveFile(`${contents.name ?? "rowcall"}.template.csv`, new Blob([template], { type: "text/csv" }));
  return (
    <div class="start link-start">
      <h1>{contents.name ?? "A shared data stream"}</h1>
      <p class="start-lead">Drop this stream's file to see which rows Salesforce Data 360 would set aside, and why.</p>
      <StreamNote note={contents.note} />
      <div class="drop-zone">
        <DropHeading title="Drop a CSV here">
          Or an Excel workbook, a zip, or paste rows from a spreadsheet.
        </DropHeading>
        <div class="cluster">
          <Button kind="primary" icon="upload" onClick={chooseFiles}>
            Choose a file
          </Button>
          <Button icon="download" onClick={saveTemplate}>
            Download a blank template
          </Button>
        </div>
      </div>
      <div class="start-notes">
        <Privacy />
        <SettingsToggle />
      </div>
      <div class="link-expects stack">
        <Departures contents={contents} />
        <h2>The file should have {count(contents.columns.length, "column")}</h2>
        <Columns contents={contents} />
      </div>
    </div>
  );
}

/** Above the results: that the set-up is someone else's, and how it departs from Rowcall's own. */
export function LinkNote() {
  const contents = linked.value?.link.contents;
  if (!contents) return null;
  return (
    <>
      <div class="stream-note">
        <Icon name="link" />
        <p>Checked with {contents.name ? <strong>{contents.name}</strong> : "a stream"} from a link</p>
        <SettingsToggle />
      </div>
      <Departures contents={contents} />
    </>
  );
}
