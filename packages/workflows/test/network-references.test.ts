import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { centrality } from '@beliefspace/network';
import { describe, expect, test } from '@jest/globals';
import { network } from '../src/network/index.js';

const shared = fileURLToPath(new URL('../../../../shared/', import.meta.url));
const reference = (name) => JSON.parse(readFileSync(`${shared}reference/${name}.json`, 'utf8'));
const gap = (a, b) => {
  const [x, y] = [a, b].map((values) => [values].flat(4));
  return x.length === y.length ? Math.max(...x.map((value, i) => Math.abs(value - y[i]))) : Infinity;
};
const edgeSet = (couplings) => couplings.flat(2).map(Boolean);
const bfi = (items, options) => {
  const study = { items: Object.fromEntries(items.map((name) => [name, { range: [1, 6] }])) };
  return network(`${shared}data/surveys/bfi.csv`, { study, resamples: 0, ...options });
};

(existsSync(shared) ? describe : describe.skip)('references (need ../shared)', () => {
  const panels = ['simulated', 'gss-politics', 'gss-confidence', 'anxiety-film'];

  test.each(panels.flatMap((name) => ['01', '05'].map((alpha) => [name, alpha])))(
    '%s at .%s matches psychonetrics',
    async (name, level) => {
      const { alpha, people, specifications } = reference(`network-${name}-alpha${level}`);
      const path = `${shared}data/panels/${name}`;
      const result = await network(`${path}.csv`, {
        study: `${path}.study.json`,
        alpha,
        missing: 'listwise',
        resamples: 0,
      });
      expect([result.sample.people, result.specifications.length]).toEqual([people, 8]);
      for (const own of result.specifications) {
        const peer = specifications.find(
          ({ constraints, stage }) => constraints === own.constraints && stage === (own.sparse ? 'sparse' : 'dense'),
        );
        expect(own.df).toBe(peer.df);
        // The references round couplings, so a dense one can read as zero.
        if (own.sparse) expect(edgeSet(own.couplings)).toEqual(edgeSet(peer.couplings));
        for (const key of ['logLikelihood', 'bic', 'aic', 'chiSquare'])
          expect(gap(own[key], peer[key])).toBeLessThan(0.01);
        for (const key of ['scalings', 'temperatures', 'cfi', 'tli', 'rmsea'])
          expect(gap(own[key], peer[key])).toBeLessThan(5e-4);
        if (own.df > 0) expect(gap(own.rmseaInterval, peer.rmseaInterval)).toBeLessThan(1e-5);
        // psychonetrics stops short of the optimum, furthest in its largest model. There, ours must be the better fit.
        const apart = gap(own.couplings, peer.couplings);
        expect(apart).toBeLessThan(own.constraints === 'none' && own.sparse ? 1e-3 : 5e-4);
        if (apart > 5e-4) expect(own.logLikelihood).toBeGreaterThan(peer.logLikelihood);
      }
      if (level === '05') expect(gap(result.energies, reference('energies')[name].energyRaw)).toBeLessThan(3e-3);
    },
  );

  test('full-information likelihood matches psychonetrics and lavaan', async () => {
    const { items, dense, pruned, lavaanCheck } = reference('bfi-fiml');
    const result = await bfi(items);
    // The references are of scores from 1 to 6, and rescaling each answer by 2/5 adds a constant.
    const offset = Math.round(2800 * 10 * (1 - result.sample.missingShare)) * Math.log(2.5);
    [dense, pruned].forEach((peer, at) => {
      const own = result.specifications[at];
      expect(own.df).toBe(peer.df);
      expect(gap([own.logLikelihood - offset, own.chiSquare], [peer.logLik, peer.chisq])).toBeLessThan(0.01);
      expect(gap([own.couplings, own.cfi], [peer.omega, peer.cfi])).toBeLessThan(5e-4);
    });
    expect(result.specifications[0].logLikelihood - offset).toBeCloseTo(lavaanCheck.logLik, 4);
    const errors = pruned.parameters.se.filter((_, k) => pruned.parameters.matrix[k] === 'omega');
    expect(
      gap(
        result.network.edges.map(({ standardError }) => standardError),
        errors,
      ),
    ).toBeLessThan(1e-4);
  });

  test('EBICglasso and centrality match qgraph', async () => {
    const peer = reference('bfi-ebicglasso');
    const { glasso, network: own } = await bfi(peer.items, { missing: 'listwise', glasso: true });
    expect(glasso).toMatchObject({ edges: 158, lambda: expect.closeTo(peer.lambda[peer.bestIndex1Based - 1], 10) });
    expect(edgeSet(own.couplings)).toEqual(edgeSet(peer.networkTight));
    expect(gap(own.couplings, peer.networkTight)).toBeLessThan(1e-4);
    const measures = centrality(Float64Array.from(peer.network.flat()), 25);
    for (const key of ['strength', 'expectedInfluence', 'closeness', 'betweenness'])
      expect(gap(measures[key], peer[key])).toBeLessThan(1e-9);
  });
});
