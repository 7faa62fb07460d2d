// The build makes this module; see scripts/land.js.
declare const path: string;
export default path;
