/** A file of this package. Both `src/` and the flat `dist/` lie one level below its root. */
export const ownFile = (path: string): URL => new URL(`../${path}`, import.meta.url);
