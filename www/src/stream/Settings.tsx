import { useEffect, useState } from "preact/hooks";
import type { Category, Connector, Refresh, Stream } from "../engine/types.ts";
import { showFormula } from "../formula/FormulaDialog.tsx";
import { showKeyFinder } from "../keys/KeyFinder.tsx";
import { files, result, status } from "../state/check.ts";
import { allFields } from "../state/fields.ts";
import { editStream, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { type Option, optionsOf, Select, Setting, TextInput } from "../ui/inputs.tsx";
import { Guess } from "../ui/marks.tsx";

export const CONNECTORS = optionsOf<Connector>({
  "file-upload": "File Upload",
  "cloud-storage": "Cloud storage or SFTP",
  "bulk-api": "Ingestion API (bulk)",
  "streaming-api": "Ingestion API (streaming)",
  accelerated: "Zero copy, accelerated",
  "direct-access": "Zero copy, direct access",
});

export const CATEGORIES = optionsOf<Category>({ profile: "Profile", engagement: "Engagement", other: "Other" });

export const REFRESH_MODES = optionsOf<Refresh | "">({ "": "Not known yet", upsert: "Upsert", full: "Full Refresh" });

interface FieldSelectProps {
  id?: string;
  label?: string;
  value: string | undefined;
  none: string;
  onChange: (name: string | undefined) => void;
}

/** A list of more fields than this is slow to draw, so it is filled only once the check has ended or it has the focus. */
const SHORT_LIST = 100;

function FieldSelect({ value, none, onChange, ...named }: FieldSelectProps) {
  const [listedFor, setListedFor] = useState<File[] | undefined>(undefined);
  const list = () => setListedFor(files.value);
  const checking = status.value.state === "checking";
  useEffect(() => (checking ? undefined : list()), [checking]);

  const fields = allFields.value.length <= SHORT_LIST || listedFor === files.value ? allFields.value : [];
  const options: Option<string>[] = [["", none], ...fields.map(({ name }) => [name, name] as const)];
  const choose = (name: string) => onChange(name || undefined);
  return <Select {...named} value={value ?? ""} options={options} onChange={choose} onFocus={list} />;
}

/** The list to choose the primary key from. */
export function KeySelect(named: { id?: string; label?: string }) {
  const choose = (primaryKey: string | undefined) => editStream({ primaryKey });
  return <FieldSelect {...named} value={stream.value.primaryKey} none="Choose a field" onChange={choose} />;
}

/** The buttons that make a key from several columns or a formula. */
export function KeyTools() {
  return (
    <>
      <Button icon="search" disabled={!result.value} onClick={showKeyFinder}>
        Find a key
      </Button>
      <Button icon="formula" onClick={() => showFormula({ asKey: true })}>
        Use a formula
      </Button>
    </>
  );
}

/** The category and the event time. Engagement needs both, so that choice waits here until it has its event time. */
function CategorySettings() {
  const { category = "other", eventTime } = stream.value;
  const [waitingOn, setWaitingOn] = useState<Stream | undefined>(undefined);
  const waits = waitingOn === stream.value;
  function chooseCategory(to: Category) {
    const lacksEventTime = to === "engagement" && !eventTime;
    setWaitingOn(lacksEventTime ? stream.value : undefined);
    if (!lacksEventTime) editStream({ category: to });
  }
  const chooseEventTime = (to?: string) => editStream(waits && to ? { engagement: to } : { eventTime: to });
  const question = (
    <span role="alert">An Engagement stream needs an event time. Choose one to apply the category.</span>
  );
  return (
    <>
      <Setting name="Category">
        {(id) => (
          <Select id={id} value={waits ? "engagement" : category} options={CATEGORIES} onChange={chooseCategory} />
        )}
      </Setting>
      {(waits || category === "engagement" || eventTime) && (
        <Setting name="Event time" hint={waits && question}>
          {(id) => <FieldSelect id={id} value={eventTime} none="Choose a field" onChange={chooseEventTime} />}
        </Setting>
      )}
    </>
  );
}

/** The stream's name, its kind, and the fields that have a role. */
export function Settings() {
  const { name, nameGuessed, connector, refresh, keyGuessed, recordModified } = stream.value;
  const confirmKey = () => editStream({ primaryKey: stream.value.primaryKey });
  const rename = (to = name) => editStream({ name: to ?? "" });
  return (
    <>
      <div class="stream-section settings">
        <Setting name="Primary key" mark={keyGuessed && <Guess of="the key" onConfirm={confirmKey} />}>
          {(id) => <KeySelect id={id} />}
        </Setting>
        <div class="key-tools">
          <KeyTools />
        </div>
      </div>
      <div class="stream-section settings">
        <Setting name="Name" mark={nameGuessed && <Guess of="the name" onConfirm={() => rename()} />}>
          {(id) => <TextInput id={id} value={name ?? ""} onChange={rename} />}
        </Setting>
        <Setting name="Connector">
          {(id) => (
            <Select
              id={id}
              value={connector ?? "file-upload"}
              options={CONNECTORS}
              onChange={(to) => editStream({ connector: to })}
            />
          )}
        </Setting>
        <CategorySettings />
        <Setting name="Refresh mode">
          {(id) => (
            <Select
              id={id}
              value={refresh ?? ""}
              options={REFRESH_MODES}
              onChange={(to) => editStream({ refresh: to || undefined })}
            />
          )}
        </Setting>
        <Setting name="Record Modified">
          {(id) => (
            <FieldSelect
              id={id}
              value={recordModified}
              none="None"
              onChange={(to) => editStream({ recordModified: to })}
            />
          )}
        </Setting>
      </div>
    </>
  );
}
