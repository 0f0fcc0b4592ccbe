import { closeDialog, showDialog } from "../../state/dialog.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Guess } from "../../ui/marks.tsx";
import { showToast } from "../../ui/Toast.tsx";
import { Line, worstFirst } from "../Line.tsx";
import type { Filter } from "../overview/Overview.tsx";
import type { Checked } from "../state/check.ts";
import { change, edit, step, withProject } from "../state/history.ts";
import { askProject } from "../state/worker.ts";
import type { LinkReport } from "../types.ts";
import { showAddLink } from "./AddLinkDialog.tsx";
import { Diagram } from "./Diagram.tsx";
import { showLink } from "./LinkDialog.tsx";
import { LinkName, linkName, placeOf, rateOf } from "./words.tsx";

/** A diagram of more links than this seldom fits beside the streams. */
const FEW_LINKS = 10;

function LinkLine({ link, index, allowance }: { link: LinkReport; index: number; allowance?: string | number }) {
  const counts = "rows" in link ? link : undefined;
  const confirm = () => edit((project) => ({ do: "confirm-link", link: placeOf(link, project) }));
  const marks = (
    <>
      {link.guessed && <Guess of={linkName(link)} onConfirm={confirm} />}
      {allowance !== undefined && <span class="hint">allows {allowance} unmatched</span>}
    </>
  );
  return (
    <Line
      status={link.status}
      title={<LinkName link={link} />}
      marks={marks}
      figures={
        <strong class="figure" title={link.headline}>
          {rateOf(link)}
        </strong>
      }
      onOpen={() => showLink(index)}
      data={{
        "data-testid": "link",
        "data-rows": counts?.rows,
        "data-matched": counts?.matched,
        "data-orphans": counts?.orphans,
        "data-parent-lost": counts?.parentLost,
      }}
    >
      {!counts && <p class="soft">{link.headline}</p>}
      {link.notes
        .filter(({ kind }) => kind !== "no-earlier-load")
        .map(({ kind, message }) => (
          <p key={kind} class="soft">
            {message}{" "}
            {kind === "parent-lost" && (
              <button type="button" class="link" onClick={() => showLink(index, "lostParents")}>
                Show those rows
              </button>
            )}
            {kind === "near-miss" && !link.fixed && (
              <button type="button" class="link" onClick={() => showLink(index)}>
                See the fix
              </button>
            )}
          </p>
        ))}
      {link.fixed && link.fixed.headline !== link.headline && (
        <p class="hint">With your fixes: {link.fixed.headline}</p>
      )}
    </Line>
  );
}

async function proposeLinks(): Promise<void> {
  const before = step.value;
  const isDone = await change("Looking for links", async (from, job) =>
    withProject(from, await askProject((extras) => extras.proposeLinks(from.project, job), from.files)),
  );
  if (isDone && step.value === before) showToast({ tone: "info", text: "Rowcall found no link to propose." });
}

/** The links as a diagram, and a line for each, the worst first. */
export function Links({ checked: { project, report }, filter }: { checked: Checked; filter: Filter }) {
  const listed = worstFirst(report.links).filter(([, { status, from, to }]) => filter(status, from.stream, to.stream));
  const diagram = <Diagram streams={report.streams} links={listed.toSorted(([a], [b]) => a - b)} />;
  const enlarge = () =>
    showDialog(
      <Dialog title="Streams and links" onClose={closeDialog} wide>
        {diagram}
      </Dialog>,
    );
  return (
    <section class="card part" aria-labelledby="links-title">
      <div class="part-head cluster">
        <h2 id="links-title">Links</h2>
        <span class="push" />
        {report.links.some(({ guessed }) => guessed) && (
          <Button kind="quiet" icon="check" onClick={() => edit({ do: "confirm-all-links" })}>
            Confirm all
          </Button>
        )}
        <Button kind="quiet" icon="search" onClick={proposeLinks}>
          Find links
        </Button>
        <Button kind="quiet" icon="plus" onClick={showAddLink}>
          Add a link
        </Button>
      </div>
      {listed.length > 0 && (
        <div class="diagram-frame">
          {diagram}
          {listed.length > FEW_LINKS && <Button onClick={enlarge}>Enlarge</Button>}
        </div>
      )}
      <ul>
        {listed.map(([index, link]) => (
          <LinkLine key={linkName(link)} link={link} index={index} allowance={project.links[index]?.maxUnmatched} />
        ))}
      </ul>
      {listed.length === 0 && (
        <p class="part-empty soft">
          {report.links.length > 0
            ? "No link to list."
            : "None yet. A link says that a field, such as an order's customer, must match a row of another stream."}
        </p>
      )}
    </section>
  );
}
