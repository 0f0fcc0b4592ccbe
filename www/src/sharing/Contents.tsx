/** What a link holds, in the same words for its sender and its reader. */

import type { Contents } from "../engine/types.ts";
import { TYPE_NAMES } from "../state/fields.ts";
import { Callout, Table } from "../ui/blocks.tsx";
import { Tag } from "../ui/marks.tsx";

interface Props {
  contents: Contents;
}

/** The link's rewrites, changed assumptions and own rules. They are always in view. */
export function Departures({ contents: { rewrites, assumptions, rules } }: Props) {
  if (rewrites.length + assumptions.length + rules.length === 0) return null;
  const list = (title: string, lines: string[]) =>
    lines.length > 0 && (
      <div>
        <strong>{title}</strong>
        <ul class="departures">
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      </div>
    );
  return (
    <Callout tone="warn">
      {list("This link changes the file that Rowcall gives back", rewrites)}
      {list("This link changes what Rowcall assumes of Data 360", assumptions)}
      {list("This link has rules of its own", rules)}
    </Callout>
  );
}

/** The columns that a file should have. */
export function Columns({ contents }: Props) {
  return (
    <Table label="Expected columns" head={["Column", "Type", "Needs a value"]}>
      {contents.columns.map(({ name, type, format, required, isKey, isKeyPart, isEventTime }, index) => (
        <tr key={index}>
          <th scope="row" title={name}>
            <span class="value">{name}</span> {isKey && <Tag tone="info">key</Tag>}
            {isKeyPart && <Tag tone="info">part of the key</Tag>} {isEventTime && <Tag tone="info">event time</Tag>}
          </th>
          <td>
            {TYPE_NAMES[type]} {format && <code class="code">{format}</code>}
          </td>
          <td>{required && "Yes"}</td>
        </tr>
      ))}
    </Table>
  );
}

/** The settings and the formula fields. */
export function SettingsList({ contents: { name, settings, formulas } }: Props) {
  return (
    <dl class="link-settings">
      {[["Name", name ?? "None"], ...settings].map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
      {formulas.map(([label, formula], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>
            <code class="value">{formula}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Every value that the link's fixes and expectations name. They may have come from the sender's rows. */
export function NamedValues({ contents: { values } }: Props) {
  if (values.length === 0) return null;
  return (
    <Callout tone="warn">
      <strong>The link holds these values, which may have come from your file</strong>
      <ul class="departures">
        {values.map(([field, named]) => (
          <li key={field} class="value">
            <strong>{field}:</strong> {named.map((value) => `“${value}”`).join(", ")}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
