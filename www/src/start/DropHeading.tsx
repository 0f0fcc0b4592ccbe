import { status } from "../state/check.ts";

/** What a drop zone asks for. The first screen stays for a moment after a drop, and this then shows that the file was taken. */
export function DropHeading({ title, children }: { title: string; children: string }) {
  const isChecking = status.value.state === "checking";
  return (
    <>
      <h2>{isChecking ? "Checking every row…" : title}</h2>
      <p class="soft" style={{ visibility: isChecking ? "hidden" : undefined }}>
        {children}
      </p>
    </>
  );
}
