import { widthFor } from "../../grid/measure.ts";
import { STATUSES } from "../../rows/outcomes.ts";
import { closeDialog } from "../../state/dialog.ts";
import { count } from "../../ui/format.ts";
import { Dot } from "../../ui/marks.tsx";
import { showStream } from "../state/view.ts";
import type { LinkReport, StreamReport } from "../types.ts";
import { showLink } from "./LinkDialog.tsx";
import { type Box, layOut } from "./layout.ts";
import { linkName, linkTone, rateOf } from "./words.tsx";

/** More links than this make a tangle. The overview's filter narrows them down. */
const MOST_LINKS = 100;
/** How far apart the two ends of a link from a stream to itself are. */
const LOOP = 7;
/** The straight end of a line, which holds its arrowhead. */
const ARROW = 7;

/** A line through boxes, with an arrowhead at the last. */
function pathThrough([start, ...rest]: Box[]): string {
  if (!start) return "";
  const isLoop = rest.at(-1) === start;
  let [path, last] = ["", start];
  for (const box of rest) {
    const isForward = box.x > last.x;
    const [x1, x2] = isForward ? [last.x + last.width, box.x] : [last.x, box.x + box.width];
    const [y1, y2] = [last.y - (isLoop ? LOOP * (isForward ? 1 : -1) : 0), box.y + (isLoop && !isForward ? LOOP : 0)];
    const back = box === rest.at(-1) ? (isForward ? -ARROW : ARROW) : 0;
    const middle = (x1 + x2 + back) / 2;
    path += `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2 + back} ${y2}H${x2}`;
    if (back) path += `m${back * 0.7} -3.5L${x2} ${y2}l${back * 0.7} 3.5`;
    else path += `h${isForward ? box.width : -box.width}`;
    last = box;
  }
  return path;
}

function place(box: Box | undefined) {
  return box && { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` };
}

/** The linked streams, with an arrow from each to those that it refers to. `links` come with their places. */
export function Diagram({ streams, links }: { streams: StreamReport[]; links: [number, LinkReport][] }) {
  if (links.length > MOST_LINKS) {
    return (
      <p class="part-empty hint">{count(links.length, "link")} are too many to draw. Find a stream to see its own.</p>
    );
  }
  const linked = new Set(links.flatMap(([, { from, to }]) => [from.stream, to.stream]));
  const drawn = streams.filter(({ name }) => linked.has(name));
  const nodeOf = (stream: string) => drawn.findIndex(({ name }) => name === stream);
  const { width, height, nodes, edges } = layOut(
    drawn.map(({ name }) => widthFor([name], 150) + 10),
    links.map(([, link]) => ({
      from: nodeOf(link.from.stream),
      to: nodeOf(link.to.stream),
      labelWidth: widthFor([rateOf(link)], 130) - 10,
    })),
  );
  return (
    <figure class="diagram" aria-label="The streams and their links">
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {links.map(([index, link], edge) => (
            <path key={index} d={pathThrough(edges[edge]?.route ?? [])} data-tone={linkTone(link)} />
          ))}
        </svg>
        {drawn.map(({ name, status, headline }, node) => (
          <button
            key={name}
            type="button"
            class="node"
            style={place(nodes[node])}
            title={`${name}: ${headline}`}
            onClick={() => {
              closeDialog();
              showStream(name);
            }}
          >
            <Dot tone={STATUSES[status].tone} />
            <span class="clip">{name}</span>
          </button>
        ))}
        {links.map(([index, link], edge) => (
          <button
            key={index}
            type="button"
            class={link.guessed ? "rate figure guessed" : "rate figure"}
            data-tone={linkTone(link)}
            style={place(edges[edge]?.label)}
            aria-label={`${rateOf(link)}: ${linkName(link)}${link.guessed ? ", a guess" : ""}`}
            title={`${linkName(link)}${link.guessed ? " (a guess)" : ""}\n${link.headline}`}
            onClick={() => showLink(index)}
          >
            {rateOf(link)}
          </button>
        ))}
      </div>
    </figure>
  );
}
