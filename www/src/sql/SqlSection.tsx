import { showDialog } from "../state/dialog.ts";
import { refusal } from "../state/open.ts";
import { Button } from "../ui/Button.tsx";
import { Fold } from "../ui/blocks.tsx";
import { messageOf } from "../ui/format.ts";
import { late } from "../ui/late.ts";

async function showSql(): Promise<void> {
  try {
    const { SqlDialog } = await late(import("./SqlDialog.tsx"));
    showDialog(<SqlDialog />);
  } catch (error) {
    refusal.value = messageOf(error);
  }
}

/** The way to the stream's checks as SQL. */
export function SqlSection() {
  return (
    <div class="stream-section">
      <Fold title="Warehouse table" gist="SQL">
        <p class="hint">For a source too big to export, run this stream's checks where the table is.</p>
        <Button onClick={showSql}>Write the checks as SQL</Button>
      </Fold>
    </div>
  );
}
