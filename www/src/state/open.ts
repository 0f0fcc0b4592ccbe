/** @deprecated Import these from where they now are. */

export { open } from "../intake/open.ts";
export { refusal } from "../ui/refusal.ts";
