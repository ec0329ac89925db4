import { type Panel, quoteSome } from '@beliefspace/core';
import type { Moments } from '@beliefspace/stats';
import { testChange } from '../paper/change.js';
import { testFeltDissonance } from '../paper/felt-dissonance.js';
import type { LeaveOut } from '../result/analysis.js';
import type { Answers } from './answers.js';
import { testArms } from './arm-effects.js';
import { describeBeliefs, energiesOf } from './energies.js';
import { testFeltEnergy } from './felt.js';
import { findContraryItems, meanWeights } from './mean-belief.js';

interface Inputs {
  beliefs: Answers;
  /** The network's. */
  terms: Parameters<typeof energiesOf>[1];
  /** Those of the paper's model of a panel. */
  paperCouplings?: Float64Array;
  /** Of the first wave's answers. */
  moments: () => Moments;
}

/** Where an analysis leaves its notes. `warn` also tells the user at once. */
interface Notes {
  omit: LeaveOut;
  assume(text: string): void;
  warn(text: string): void;
}

/** Energies, and what a study's arms and felt dissonance show: with the network, and as the paper has it. */
export function analyseDissonance(
  panel: Panel,
  { beliefs, terms, paperCouplings, moments }: Inputs,
  { omit, assume, warn }: Notes,
) {
  const { items, arms, feltDissonance: felt } = panel;
  const averaged = arms || panel.intervention || felt || items.some(({ kind }) => kind);
  const contraryItems = averaged ? findContraryItems(items, moments()) : [];
  if (contraryItems.length > 0) {
    warn(
      'These items run against the rest of their kind, so the findings reverse them in any mean belief: ' +
        `${quoteSome(contraryItems.map((item) => items[item].name))}. ` +
        'Mark them as "reversed" in the study file to do so in the paper\'s estimates too.',
    );
  }
  const measure = { couplings: terms.couplings, meanWeights: meanWeights(items, contraryItems) };
  const published = { couplings: paperCouplings ?? terms.couplings, meanWeights: meanWeights(items) };
  const energies = energiesOf(beliefs, terms);
  const described = {
    ...describeBeliefs(beliefs, terms),
    energies: paperCouplings ? energiesOf(beliefs, published) : energies,
  };
  const change = testChange(panel, beliefs, published, omit)?.change ?? null;
  if ((change || arms) && !items.some(({ kind }) => kind === 'moral'))
    assume('No item is marked as moral, so the mean belief is that of all items.');
  if (panel.weights && (change || arms || felt))
    assume('The tests of the arms and of energy describe the sample, and take no weights.');
  return {
    measure,
    ofNetwork: { energies, feltDissonance: felt ? testFeltEnergy(felt.scores, energies, beliefs) : [] },
    ofResult: {
      contraryItems,
      ...described,
      feltDissonance: felt
        ? (testFeltDissonance(felt, described) ?? omit('Felt dissonance', 'Its score varies at no wave.'))
        : omit('Felt dissonance', 'The study has no "feltDissonance".'),
      change,
      armEffects: testArms(panel, beliefs, measure.meanWeights, omit),
    },
  };
}
