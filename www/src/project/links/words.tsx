/** How a link is named and marked. */

import { STATUSES } from "../../rows/outcomes.ts";
import type { Tone } from "../../ui/marks.tsx";
import type { LinkEnd, LinkReport, Project } from "../types.ts";

interface Ends {
  from: LinkEnd;
  to: LinkEnd;
}

/** `Orders.customer_id → Customers.id` */
export function linkName({ from, to }: Ends): string {
  return `${from.stream}.${from.field} → ${to.stream}.${to.field}`;
}

/** The same, with the streams set off from their fields. */
export function LinkName({ link: { from, to } }: { link: Ends }) {
  const end = ({ stream, field }: LinkEnd) => (
    <span class="link-end">
      {stream}
      <span class="link-field">.{field}</span>
    </span>
  );
  return (
    <>
      {end(from)} <span class="link-field">→</span> {end(to)}
    </>
  );
}

/** A link that could not be checked is grey: the fault is its stream's. */
export function linkTone({ status }: LinkReport): Tone {
  return status === "blocked" ? "plain" : STATUSES[status].tone;
}

/** The match rate, and the one after the streams' rewrites if that differs. */
export function rateOf({ rate, fixed }: LinkReport): string {
  if (!rate) return "–";
  return fixed?.rate && fixed.rate !== rate ? `${rate} → ${fixed.rate}` : rate;
}

/** The place of a link in a project that may have changed since the link was drawn. */
export function placeOf(link: Ends, { links }: Project): number {
  const key = ({ from, to }: Ends) => JSON.stringify([from.stream, from.field, to.stream, to.field]);
  const place = links.findIndex((other) => key(other) === key(link));
  if (place < 0) throw new Error("The project no longer has that link.");
  return place;
}
