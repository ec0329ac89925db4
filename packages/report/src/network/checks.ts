import type { ImportanceCheck, NetworkResult, Normality } from '@beliefspace/network';
import { matrix } from '../charts/heat-map.js';
import { histogram } from '../charts/histogram.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { correlationText, fixed, quoted } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { shortName } from './names.js';

const normalityBlocks = ({ skewness, excessKurtosis, histogram: bins, quantiles }: Normality): Block[] => [
  histogram({
    name: 'normality',
    title: 'The first principal component',
    caption: `Skewness ${fixed(skewness)} and excess kurtosis ${fixed(excessKurtosis)}. The model assumes 0 for both.`,
    rows: bins.map(({ from, to, density }) => ({ From: from, To: to, Density: density })),
    axis: 'Standardised score',
    y: 'Density',
    curve: (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI),
  }),
  scatter({
    name: 'normal-quantiles',
    title: 'Normal probability plot',
    caption: 'Normal scores follow the dashed line.',
    rows: quantiles.map(({ normal, observed }) => ({ 'Normal quantile': normal, 'Observed quantile': observed })),
    x: 'Normal quantile',
    y: 'Observed quantile',
    line: 'diagonal',
  }),
];

function importanceBlocks(result: NetworkResult, check: ImportanceCheck): Block[] {
  const rows = check.items.map(({ item, importance, strength, couplingToTarget }) => ({
    Belief: shortName(result, item),
    'Self-reported importance': importance,
    Strength: strength,
    'Size of the coupling to the target': Math.abs(couplingToTarget),
  }));
  const measures = [
    { name: 'importance-strength', x: 'Strength', test: check.strength },
    { name: 'importance-coupling', x: 'Size of the coupling to the target', test: check.couplingToTarget },
  ] as const;
  return measures.map(({ name, x, test }) =>
    scatter({
      name,
      title: `Importance and ${x.toLowerCase()}`,
      caption: `The target is ${quoted(check.target)}: ${correlationText(test)}.`,
      rows,
      x,
      y: 'Self-reported importance',
      label: 'Belief',
      line: 'all',
    }),
  );
}

/** The paper's supplementary figures 1 to 4. */
export function checksSection(result: NetworkResult): Section {
  const { checks } = result;
  const items = result.items.map((_, item) => shortName(result, item));
  const { normality, variances, multilevel, importance } = checks;
  const correlations = (name: string, title: string, values: number[][], mean: number, more = ''): Block =>
    matrix({ name, title, caption: `The mean correlation is ${fixed(mean)}.${more}` }, items, values);
  const agreement = multilevel?.correlation ? ` The two patterns agree at r = ${fixed(multilevel.correlation.r)}.` : '';
  return {
    title: 'Checks of the assumptions',
    blocks: [
      ...normalityBlocks(normality),
      multilevel &&
        correlations(
          'correlations',
          'Correlations over all answers',
          multilevel.uncorrected,
          multilevel.meanUncorrected,
        ),
      multilevel &&
        correlations(
          'correlations-within',
          'Correlations within people',
          multilevel.corrected,
          multilevel.meanCorrected,
          agreement,
        ),
      ...(importance ? importanceBlocks(result, importance) : []),
      variances &&
        scatter({
          name: 'variances',
          title: 'Variance within and between people',
          caption: `Each dot is a belief: ${correlationText(variances.correlation)}.`,
          rows: items.map((Belief, i) => ({
            Belief,
            'Variance between people': variances.between[i],
            'Variance within people': variances.within[i],
          })),
          x: 'Variance between people',
          y: 'Variance within people',
          label: 'Belief',
          line: 'all',
        }),
    ],
  };
}
