import type { NetworkResult } from '@beliefspace/network';
import type { Section } from '../kit/page.js';

export function itemsSection({ scales }: NetworkResult): Section {
  const worded = scales.some(({ text }) => text);
  const kinded = scales.some(({ kind }) => kind);
  return {
    title: 'Beliefs',
    blocks: [
      {
        name: 'beliefs',
        title: 'The beliefs and their scales',
        rows: scales.map(({ name, text, kind, range, reversed }, item) => ({
          'No.': String(item + 1),
          Name: name,
          ...(worded && { Wording: text ?? null }),
          ...(kinded && { Kind: kind }),
          Scale: `${range[0]} to ${range[1]}${reversed ? ', reversed' : ''}`,
        })),
        shown: scales.length,
      },
    ],
  };
}
