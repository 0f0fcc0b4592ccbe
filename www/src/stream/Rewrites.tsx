import { editStream, stream } from "../state/stream.ts";
import { Button } from "../ui/Button.tsx";
import { useWording } from "./useWording.ts";

/** The fixes that Rowcall makes to the download, each of which can be taken back. */
export function Rewrites() {
  const wording = useWording();
  const { rewrites = [] } = stream.value;
  if (rewrites.length === 0) return null;
  const remove = (index: number) => editStream({ removeRewrite: index });
  return (
    <div class="stream-section stack tight">
      <div class="section-head">
        <h3>Fixes to the download</h3>
      </div>
      {wording?.rewrites.map((words, index) => (
        <div key={index} class="listed">
          <p class="listed-text">{words}</p>
          <Button kind="quiet" icon="close" label={`Remove the fix: ${words}`} onClick={() => remove(index)} />
        </div>
      ))}
      <p class="hint">Your own file is never changed.</p>
    </div>
  );
}
