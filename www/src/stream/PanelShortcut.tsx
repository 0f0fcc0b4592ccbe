import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button.tsx";

/** On a narrow screen the panel lies below the result. This button stays in view, and leads there and back. */
export function PanelShortcut({ panel }: { panel: RefObject<HTMLElement | null> }) {
  const isAtPanel = useSignal(false);
  useEffect(() => {
    const follow = (entries: IntersectionObserverEntry[]) => {
      isAtPanel.value = entries.at(-1)?.isIntersecting ?? false;
    };
    const upperHalf = new IntersectionObserver(follow, { rootMargin: "0px 0px -50% 0px" });
    if (panel.current) upperHalf.observe(panel.current);
    return () => upperHalf.disconnect();
  }, [panel, isAtPanel]);

  return (
    <div class="panel-shortcut">
      <Button onClick={() => (isAtPanel.value ? scrollTo(0, 0) : panel.current?.scrollIntoView())}>
        {isAtPanel.value ? "Back to the top" : "Go to the settings"}
      </Button>
    </div>
  );
}
