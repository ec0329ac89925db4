import { pText } from '@beliefspace/core';
import type { Finding, NetworkResult } from '../result/analysis.js';
import type { EnergyEffect, Interval } from '../result/inference.js';

const LEVEL = 0.05;

/** With fewer resamples, no p-value can reach the level. */
const LEAST_RESAMPLES = 19;

const fixed = (value: number): string => value.toFixed(2).replace('-0.00', '0.00');
const span = ({ lower, upper }: Interval): string => `95% interval ${fixed(lower)} to ${fixed(upper)}`;
const verdictOf = (found: boolean): Finding['verdict'] => (found ? 'found' : 'not found');

const UNTESTED = `is not tested: that takes at least ${LEAST_RESAMPLES} resamples that can be fitted.`;

function hasResamples({ resampling }: NetworkResult): boolean {
  return resampling !== null && resampling.resamples - resampling.failed >= LEAST_RESAMPLES;
}

function networkFinding(result: NetworkResult): Finding {
  const { network, items, waves, resampling } = result;
  const { from, to, coupling } = network.edges.reduce((a, b) => (Math.abs(b.coupling) > Math.abs(a.coupling) ? b : a));
  const kept = network.edges.filter((edge) => edge.coupling !== 0).length;
  const strongest = kept > 0 ? `, the strongest between ${items[from]} and ${items[to]} (${fixed(coupling)})` : '';
  const text = `The network keeps ${kept} of ${network.edges.length} possible couplings${strongest}.`;
  const caveat =
    waves.length > 1
      ? 'A coupling says that two beliefs move together within a person, not that one moves the other.'
      : 'With one wave, couplings describe differences between people, not change within a person.';
  if (!resampling || !hasResamples(result))
    return { topic: 'network', verdict: 'untested', text: `${text} Whether they exceed chance ${UNTESTED}`, caveat };
  const [clear, sure] = (['p', 'adjustedP'] as const).map(
    (key) => resampling.couplings.filter((edge) => edge[key] <= LEVEL).length,
  );
  const tested = `By resampling, ${clear} differ from zero at the 5% level, and ${sure} after correcting for all pairs.`;
  return { topic: 'network', verdict: verdictOf(sure > 0), text: `${text} ${tested}`, caveat };
}

function temperatureFinding(result: NetworkResult): Finding {
  const { temperatureChange: test, waves } = result;
  if (!test || !hasResamples(result)) {
    const caveat =
      "The paper's temperatures differ with the spacing of the waves alone, and are always equal for two waves.";
    return { topic: 'temperature', verdict: 'untested', text: `Whether temperature changed ${UNTESTED}`, caveat };
  }
  const ratio = test.ratios.reduce((a, b) => (Math.abs(Math.log(b.estimate)) > Math.abs(Math.log(a.estimate)) ? b : a));
  const found = test.p <= LEVEL;
  const size = `at wave ${waves[ratio.wave]} it was ${fixed(ratio.estimate)} times that at wave ${waves[0]} (${span(ratio)})`;
  return {
    topic: 'temperature',
    verdict: verdictOf(found),
    text: `${found ? 'Temperature changed' : 'No change in temperature was found'} (${pText(test.p)}): ${size}.`,
    caveat:
      'Temperature here is total spread, between and within people. It does not measure interdependence or attention, ' +
      'and it also falls when answers crowd against an end of the scale.',
  };
}

function feltFinding({ feltDissonance, waves }: NetworkResult): Finding[] {
  const tests = feltDissonance?.waves.flatMap(({ wave, overall }) => (overall ? [{ wave, ...overall }] : [])) ?? [];
  if (tests.length === 0) return [];
  const found = tests.some(({ r, p }) => r > 0 && p * tests.length <= LEVEL);
  const sizes = tests.map(({ wave, r, p }) => `r = ${fixed(r)} at wave ${waves[wave]}, ${pText(p)}`).join('; ');
  const text = `People with higher energy ${found ? 'felt' : 'were not found to feel'} more dissonance (${sizes}).`;
  const caveat =
    'Energy is also low in whoever gives extreme answers, so this may reflect the strength of their views.';
  return [{ topic: 'feltDissonance', verdict: verdictOf(found), text, caveat }];
}

const EFFECTS = {
  energyPredictsChange: {
    symbol: 'r',
    question: 'Whether energy predicts change',
    found: 'Higher energy went with more change than it would without dissonance',
    absent: 'Energy was not found to predict more change than it would without dissonance',
    caveat:
      'If people with high energy simply vary more in every direction, that looks the same as unequal noise and does not count.',
  },
  energyFalls: {
    symbol: 'd',
    question: 'Whether energy falls',
    found: 'Energy fell further than it would without dissonance',
    absent: 'Energy was not found to fall further than it would without dissonance',
    caveat: 'Dissonance that moves a whole arm the same way looks the same as persuasion and does not count.',
  },
};

const LOOKALIKE = 'A message that moves some people far more than others can look the same without dissonance.';

function effectFinding(topic: keyof typeof EFFECTS, published: number, effect: EnergyEffect | undefined): Finding {
  const words = EFFECTS[topic];
  const size = `${words.symbol} = ${fixed(published)}`;
  if (!effect) {
    const caveat = 'Zero is the wrong null: regression to the mean and a shift of a whole arm give such effects too.';
    return {
      topic,
      verdict: 'untested',
      text: `${words.question} ${UNTESTED} The paper's method gives ${size}.`,
      caveat,
    };
  }
  const { expected, excess, overControl } = effect;
  const found = excess.estimate > 0 && excess.p <= LEVEL;
  const control = overControl
    ? `Against the control arm, the excess differs by ${fixed(overControl.estimate)} (${pText(overControl.p)}).`
    : 'Without a control arm, the message cannot be told from answering twice.';
  return {
    topic,
    verdict: verdictOf(found),
    text: `${found ? words.found : words.absent}: ${size} against ${fixed(expected)} expected (excess ${fixed(excess.estimate)}, ${span(excess)}, ${pText(excess.p)}).`,
    caveat: `${found ? LOOKALIKE : words.caveat} ${control}`,
  };
}

function groupFinding({ groupComparison }: NetworkResult): Finding[] {
  if (!groupComparison) return [];
  const { column, groups, structure, globalStrength, edges, permutations, failed } = groupComparison;
  const subject = `networks of ${groups.map(({ name }) => name).join(' and ')} (${column})`;
  if (permutations - failed < 2 * LEAST_RESAMPLES + 1)
    return [{ topic: 'groups', verdict: 'untested', text: `The ${subject} had too few permutations for a verdict.` }];
  const found = 2 * Math.min(structure.p, globalStrength.p) <= LEVEL;
  const text =
    `The ${subject} ${found ? 'differ' : 'were not found to differ'}: structure ${pText(structure.p)}, global strength ${pText(globalStrength.p)}. ` +
    `Single couplings that differ, corrected for all pairs: ${edges.filter(({ adjustedP }) => adjustedP <= LEVEL).length}.`;
  return [{ topic: 'groups', verdict: verdictOf(found), text }];
}

/** The conclusions in plain words. Each verdict rests on a test that holds its level; none rests on the paper's own. */
export function drawFindings(result: NetworkResult): Finding[] {
  const { change, waves } = result;
  const effects = hasResamples(result) ? result.resampling?.energyEffects : undefined;
  return [
    networkFinding(result),
    ...(waves.length > 1 ? [temperatureFinding(result)] : []),
    ...feltFinding(result),
    ...(change
      ? [
          effectFinding('energyPredictsChange', change.correlation.reml.estimate, effects?.predictsChange),
          effectFinding('energyFalls', change.drop.reml.estimate, effects?.falls),
        ]
      : []),
    ...groupFinding(result),
  ];
}
