/** @deprecated Import it from where it now is. */

export { OUTCOMES } from "../rows/outcomes.ts";
