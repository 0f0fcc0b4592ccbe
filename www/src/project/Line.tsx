import type { ComponentChildren } from "preact";
import type { Status } from "../engine/types.ts";
import { STATUSES } from "../rows/outcomes.ts";
import { Icon } from "../ui/Icon.tsx";

const ORDER: Status[] = ["blocked", "problems", "warnings", "clean"];

const STATUS_WORDS: Record<Status, string> = {
  blocked: "Blocked",
  problems: "Has problems",
  warnings: "Needs a look",
  clean: "Fine",
};

/** The items with their places in the project, sorted by status. */
export function worstFirst<T extends { status: Status }>(items: T[]): [number, T][] {
  return [...items.entries()].sort(([, a], [, b]) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
}

interface Props {
  status: Status;
  title: ComponentChildren;
  /** Beside the title. */
  marks?: ComponentChildren;
  /** At the far end. */
  figures?: ComponentChildren;
  /** Under the title. */
  children?: ComponentChildren;
  onOpen: () => void;
  data: Record<`data-${string}`, string | number | undefined>;
}

/** A stream, a link or a union in the overview. A click anywhere but on its other buttons opens it. */
export function Line({ status, title, marks, figures, children, onOpen, data }: Props) {
  const { tone, icon } = STATUSES[status];
  return (
    <li class="line" data-status={status} {...data}>
      <span class="line-status" data-tone={tone} role="img" aria-label={STATUS_WORDS[status]}>
        <Icon name={icon} />
      </span>
      <div class="line-title">
        <button type="button" class="line-open" onClick={onOpen}>
          {title}
        </button>
        {marks}
      </div>
      <div class="line-figures">{figures}</div>
      <div class="line-text">{children}</div>
    </li>
  );
}
