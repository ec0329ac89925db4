import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { centrality, ebicGlasso, searchModels } from '../src/index.js';
import { panels } from './fixtures/panels.js';
import { analyse, largestGap } from './helpers.js';

const references = JSON.parse(readFileSync(new URL('fixtures/references.json', import.meta.url), 'utf8'));
const gap = (own, peer, keys) => largestGap(...[own, peer].map((model) => keys.map((key) => model[key])));
const edgeSet = ({ couplings }) => Array.from(couplings).flat(2).map(Boolean);

function expectSame(own, peer) {
  expect([own.df, edgeSet(own)]).toEqual([peer.df, edgeSet(peer)]);
  expect(gap(own, peer, ['logLikelihood', 'bic', 'aic', 'chiSquare'])).toBeLessThan(0.01);
  expect(gap(own, peer, ['couplings', 'scalings', 'cfi'])).toBeLessThan(5e-4);
  if (own.df > 0) expect(gap(own, peer, ['tli', 'rmsea', 'rmseaInterval'])).toBeLessThan(5e-4);
}

test.each([0.01, 0.05])('the eight specifications at alpha %d equal those of psychonetrics', (alpha) => {
  const { specifications } = searchModels(panels.panel, alpha);
  for (const [at, peer] of references.search[alpha].entries()) expectSame(specifications[at], peer);
});

test('full-information likelihood equals that of psychonetrics', async () => {
  const { specifications } = await analyse(panels.gaps);
  for (const [at, peer] of references.fiml.entries()) expectSame(specifications[at], peer);
});

test('EBICglasso and centrality equal those of qgraph', () => {
  const [own, peer] = [ebicGlasso(panels.survey), references.glasso];
  expect([own.lambda, edgeSet(own)]).toEqual([expect.closeTo(peer.lambda, 5), edgeSet(peer)]);
  expect(largestGap(own.couplings, peer.couplings)).toBeLessThan(1e-4);
  expect(gap(centrality(peer.couplings), peer.centrality, Object.keys(peer.centrality))).toBeLessThan(1e-5);
});
