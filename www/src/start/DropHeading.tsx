import { status } from "../state/check.ts";

/** The drop zone's heading. The first screen stays for a moment after a drop, and this shows that the file was taken. */
export function DropHeading({ children }: { children: string }) {
  return <h2>{status.value.state === "checking" ? "Checking every row…" : children}</h2>;
}
