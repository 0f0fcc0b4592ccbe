import { Callout } from "./blocks.tsx";

/** What the stream's author tells the steward. It may come from a stranger's link, so it says whose words they are. */
export function StreamNote({ note }: { note: string | undefined }) {
  if (!note) return null;
  return (
    <Callout tone="info">
      <p class="author-note">
        <strong>Note from the stream's author:</strong> {note}
      </p>
    </Callout>
  );
}
