import { fileURLToPath } from 'node:url';

/** A file of this package. Both `src/` and the flat `dist/` lie one level below its root. */
export const ownFile = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
