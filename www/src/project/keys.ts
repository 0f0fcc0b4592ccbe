/** Where projects are in the address and in the browser's storage. */

/** What stands between a page's address and the code of a link to a project. */
export const FRAGMENT = "#project=";
/** In session storage. Copies of the single-file page share one origin, so the key includes the path. */
export const SESSION_KEY = `rowcall:project-session:${location.pathname}`;
/** Followed by a saved project's id. */
export const PROJECT_KEY = "rowcall:project:";
/** Followed by a saved project's id, a colon and the fingerprint of the files that were checked. */
export const CHECK_KEY = "rowcall:project-check:";
