import { Button } from "../ui/Button.tsx";
import { Dot } from "../ui/marks.tsx";
import { BrokenLinks } from "./links/BrokenLinks.tsx";
import { showLink } from "./links/LinkDialog.tsx";
import { linkName, linkTone, rateOf } from "./links/words.tsx";
import { checked, lastChecked } from "./state/check.ts";
import { announce, change, withFiles, withProject } from "./state/history.ts";
import { shownStream, showOverview } from "./state/view.ts";
import { askProject } from "./state/worker.ts";

/** More links than this are left to the overview. */
const MOST_LINKS = 6;

/** Removes a stream, its links, and the files that are wholly its own. */
async function removeStream(stream: string): Promise<void> {
  const own = lastChecked.value?.report.streams.find(({ name }) => name === stream)?.files ?? [];
  showOverview();
  const isDone = await change("Checking", async (from) => {
    const project = await askProject((extras) => extras.editProject(from.project, { do: "remove-stream", stream }));
    return withProject(withFiles(from, new Map([...from.files].filter(([path]) => !own.includes(path)))), project);
  });
  if (isDone) announce(`${stream} was removed, with its links.`);
}

/** Above a stream's usual view: its links with their match rates, and those that the last change broke. */
export function StreamNotes() {
  const [name, report] = [shownStream.value, lastChecked.value?.report];
  if (name === undefined || !report) return null;
  const links = [...report.links.entries()]
    .filter(([, { from, to }]) => from.stream === name || to.stream === name)
    .sort(([, a], [, b]) => Number(a.passes) - Number(b.passes));
  return (
    <>
      <section class="stream-links cluster" aria-label="This stream in the project">
        <strong>{name}</strong>
        <ul class="cluster dimmable" aria-label="Its links" aria-busy={!checked.value}>
          {links.slice(0, MOST_LINKS).map(([index, link]) => (
            <li key={index}>
              <button type="button" class="pill" title={linkName(link)} onClick={() => showLink(index)}>
                <Dot tone={linkTone(link)} />
                <span class="clip">
                  {link.from.stream === name ? `${link.from.field} → ${link.to.stream}` : `from ${link.from.stream}`}
                </span>
                <strong class="figure">{rateOf(link)}</strong>
              </button>
            </li>
          ))}
        </ul>
        {links.length > MOST_LINKS && <span class="hint">and {links.length - MOST_LINKS} more</span>}
        <span class="push" />
        <Button kind="quiet" onClick={() => removeStream(name)}>
          Remove from the project
        </Button>
      </section>
      <BrokenLinks />
    </>
  );
}
