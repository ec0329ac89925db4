import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { tripletInputs } from '../src/index.js';

export const KINDS = ['bert', 'roberta', 'xlm-roberta', 'mpnet'];

/** `TEST_DEVICE=webgpu` or `cuda` makes every comparison with PyTorch on a GPU. */
export const device = process.env.TEST_DEVICE ?? 'cpu';

export const folderOf = (kind) => fileURLToPath(new URL(`fixtures/${kind}`, import.meta.url));

/** What PyTorch computed: see make-references.py. */
export const referenceOf = (kind) => JSON.parse(readFileSync(`${folderOf(kind)}/reference.json`, 'utf8'));

export function batchOf({ texts, triplets }) {
  const [anchor, positive, negative] = Object.values(triplets).map((rows) => Int32Array.from(rows));
  return { texts: [...texts.keys()], inputs: tripletInputs({ anchor, positive, negative }) };
}

export function largestGap(a, b) {
  if (a.length !== b.length) throw new Error(`Lengths differ: ${a.length} and ${b.length}`);
  return Array.from(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
}
