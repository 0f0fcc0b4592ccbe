import { Icon } from "../ui/Icon.tsx";

/** The privacy note under every drop zone. */
export function Privacy() {
  return (
    <p class="soft">
      <Icon name="lock" />
      Your file never leaves this computer.
    </p>
  );
}
