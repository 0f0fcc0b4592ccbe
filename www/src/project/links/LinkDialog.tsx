import { useSignal } from "@preact/signals";
import { STATUSES } from "../../rows/outcomes.ts";
import { visible } from "../../rows/RowGrid.tsx";
import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { figure } from "../../ui/format.ts";
import { Icon } from "../../ui/Icon.tsx";
import { Choice, Setting, TextInput } from "../../ui/inputs.tsx";
import { Dot, type Tone } from "../../ui/marks.tsx";
import { checked, lastChecked } from "../state/check.ts";
import { announce, edit } from "../state/history.ts";
import { showStream } from "../state/view.ts";
import type { LinkEnd, LinkReport, LinkRowKind } from "../types.ts";
import { Fixes } from "./Fixes.tsx";
import { LinkRows } from "./LinkRows.tsx";
import { linkName, placeOf } from "./words.tsx";

/** A link's findings, for the files as they are or after their rewrites. */
type Findings = NonNullable<LinkReport["fixed"]>;

/** The lists of rows, in the order in which they matter. */
function listsOf({ from, to }: LinkReport): [kind: LinkRowKind & keyof Findings, name: string, tone: Tone][] {
  return [
    ["orphans", "No match", "bad"],
    ["parentLost", "Match does not load", "warn"],
    ["lostParents", `Lost from ${to.stream}`, "lost"],
    ["blank", `Blank ${from.field}`, "plain"],
    ["matched", "Matched", "good"],
  ];
}

function Samples({ title, end, values }: { title: string; end: LinkEnd; values: string[] }) {
  return (
    <div>
      <dt class="hint">
        {title} {end.stream}.{end.field}
      </dt>
      {values.map((value, index) => (
        <dd key={index}>
          <code class="clip" title={value}>
            {visible(value)}
          </code>
        </dd>
      ))}
    </div>
  );
}

interface DetailsProps {
  index: number;
  link: LinkReport;
  findings: Findings;
  fixed: boolean;
  firstList: LinkRowKind | undefined;
}

function Details({ index, link, findings, fixed, firstList }: DetailsProps) {
  const chosen = useSignal(firstList);
  const lists = listsOf(link).filter(([kind]) => findings[kind] > 0);
  const [kind, name] = lists.find(([kind]) => kind === chosen.value) ?? lists[0] ?? [];
  const { stream } = kind === "lostParents" ? link.to : link.from;
  const files = checked.value?.report.streams.find((other) => other.name === stream)?.files ?? [];
  const open = () => {
    closeDialog();
    showStream(stream);
  };
  return (
    <>
      {findings.samples.from.length > 0 && (
        <dl class="samples">
          <Samples title="Unmatched in" end={link.from} values={findings.samples.from} />
          <Samples title="Values in" end={link.to} values={findings.samples.to} />
        </dl>
      )}
      {(link.fixed ?? findings).orphans > 0 && <Fixes link={index} />}
      {kind && (
        <div class="stack">
          <div class="cluster">
            {lists.map(([other, name, tone]) => (
              <button
                key={other}
                type="button"
                class="pill"
                aria-pressed={other === kind}
                onClick={() => (chosen.value = other)}
              >
                <Dot tone={tone} />
                <span class="clip">{name}</span> <strong class="figure">{figure(findings[other])}</strong>
              </button>
            ))}
            <button type="button" class="link push" onClick={open}>
              Open {stream}
            </button>
          </div>
          {checked.value && (
            <LinkRows
              key={`${kind} ${fixed}`}
              link={index}
              kind={kind}
              fixed={fixed}
              label={`${name}: rows of ${stream}`}
              namesFiles={files.length > 1}
            />
          )}
        </div>
      )}
    </>
  );
}

function Footer({ link, allowance }: { link: LinkReport; allowance: string }) {
  const allow = (most: string) => edit((project) => ({ do: "allow-unmatched", link: placeOf(link, project), most }));
  const confirm = () => edit((project) => ({ do: "confirm-link", link: placeOf(link, project) }));
  async function remove() {
    closeDialog();
    const isDone = await edit((project) => ({ do: "remove-link", link: placeOf(link, project) }));
    if (isDone) announce(`The link ${linkName(link)} was removed.`);
  }
  return (
    <>
      <div class="allowance">
        <Setting name="Unmatched rows allowed">
          {(id) => <TextInput id={id} value={allowance} placeholder="None, 10 or 0.5%" onChange={allow} />}
        </Setting>
      </div>
      <span class="push" />
      <Button onClick={remove}>Remove the link</Button>
      {link.guessed && (
        <Button kind="primary" icon="check" onClick={confirm}>
          Confirm the link
        </Button>
      )}
    </>
  );
}

function LinkDialog({ index, firstList }: { index: number; firstList?: LinkRowKind }) {
  // The overview's lines are about the files as they are, so a list that is reached from one is too.
  const wantsFixed = useSignal(firstList === undefined);
  const link = lastChecked.value?.report.links[index];
  if (!link) return null;
  const allowance = `${lastChecked.value?.project.links[index]?.maxUnmatched ?? ""}`;
  const fixed = wantsFixed.value ? link.fixed : undefined;
  const { status, headline, notes } = fixed ?? link;
  const findings = fixed ?? ("rows" in link ? link : undefined);
  const version = (name: string, { headline }: { headline: string }, isFixed: boolean) => (
    <Choice group="version" checked={!!fixed === isFixed} onChange={() => (wantsFixed.value = isFixed)}>
      <strong>{name}</strong>
      <span class="hint">{headline}</span>
    </Choice>
  );
  return (
    <Dialog title={linkName(link)} onClose={closeDialog} footer={<Footer link={link} allowance={allowance} />} wide>
      <div class="findings stack dimmable" aria-busy={!checked.value}>
        {link.fixed && (
          <fieldset class="versions">
            <legend class="visually-hidden">Which files to show</legend>
            {version("Your files as they are", link, false)}
            {version("With your fixes", link.fixed, true)}
          </fieldset>
        )}
        <div class="stack tight">
          <h3 class="outcome" data-tone={STATUSES[status].tone}>
            <Icon name={STATUSES[status].icon} />
            {headline}
          </h3>
          {notes.length > 0 && <p class="soft">{notes.map(({ message }) => message).join(" ")}</p>}
          {link.guessed && <p class="hint">Rowcall guessed this link from the names and values of the two fields.</p>}
        </div>
        {findings && <Details index={index} link={link} findings={findings} fixed={!!fixed} firstList={firstList} />}
      </div>
    </Dialog>
  );
}

/** Opens the link at a place in the project, on one of its lists of rows. */
export function showLink(index: number, firstList?: LinkRowKind): void {
  showDialog(<LinkDialog index={index} firstList={firstList} />);
}
