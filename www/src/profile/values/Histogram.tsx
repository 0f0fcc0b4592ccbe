import { useSignal } from "@preact/signals";
import type { Bin } from "../../engine/types.ts";
import { count } from "../../ui/format.ts";
import type { ShowCells } from "./show.ts";

function span({ from, below }: Bin): string {
  return below ? `${from} to under ${below}` : from;
}

/** How a column's numbers or dates spread. It is one tab stop: the arrow keys pick a bar, and Enter shows its rows. */
export function Histogram({ column, bins, show }: { column: string; bins: Bin[]; show: ShowCells }) {
  const picked = useSignal<number | undefined>(undefined);
  const most = Math.max(...bins.map((bin) => bin.count));
  const place = picked.value ?? bins.findIndex((bin) => bin.count === most);
  const bin = bins[place];
  if (!bin) return null;
  const text = `${span(bin)}: ${count(bin.count, "row")}`;

  function pickAt({ currentTarget, clientX }: MouseEvent & { currentTarget: HTMLElement }): Bin | undefined {
    const { left, width } = currentTarget.getBoundingClientRect();
    picked.value = Math.min(bins.length - 1, Math.max(0, Math.floor(((clientX - left) / width) * bins.length)));
    return bins[picked.value];
  }

  function showRows(of: Bin | undefined) {
    if (of?.count) show({ is: "inBin", start: of.start, end: of.end }, `is ${span(of)}`);
  }

  function onKeyDown(event: KeyboardEvent) {
    const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: bins.length - 1 }[event.key];
    if (event.key === "Enter") showRows(bin);
    else if (to === undefined) return;
    else if (bins[to]) picked.value = to;
    event.preventDefault();
  }

  return (
    <div class="histogram">
      <div
        class="bars"
        role="slider"
        tabIndex={0}
        aria-label={`Histogram of ${column}. Enter shows a bar's rows`}
        aria-valuemin={0}
        aria-valuemax={bins.length - 1}
        aria-valuenow={place}
        aria-valuetext={text}
        onMouseMove={pickAt}
        onClick={(event) => showRows(pickAt(event))}
        onKeyDown={onKeyDown}
      >
        {bins.map((each) => (
          <span
            key={each.start}
            data-picked={each === bin || undefined}
            style={{ "--height": each.count ? `max(2px, ${(100 * each.count) / most}%)` : "0px" }}
          />
        ))}
      </div>
      <p class="hint figure clip">{text}</p>
    </div>
  );
}
