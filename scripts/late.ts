/** The files of the built site that load only when a feature needs them. All others count as the first load. */
export const LATE_FILE =
  /(^|[\\/])(definitions|extras|editor|loads|project|sample|sharing|SqlDialog|service-worker|rowcall\.html)[^\\/]*$/;
