import { createVectors, vectorAt, voteColumns, votedBeliefs } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { addScaled, mapBeliefs } from '@beliefspace/geometry';
import { mapVotes } from '@beliefspace/groups';
import { analysePanel, simulatePanel } from '@beliefspace/network';
import { breakDownPredictions } from '@beliefspace/prediction';
import { createRandom } from '@beliefspace/stats';

/** Texts that must stay text. */
export const AWKWARD = [
  '</script><img src=x onerror=alert(1)>',
  '=1+1',
  '<!--<script> & "tax" \u0007 ]]>',
  '我認為計程車應該和其他載客服務遵守相同的法規，並且全部納入保險與稅務的管理之中',
  '__proto__',
];
export const CURLY = 'Cafés don’t need a licence.';
export const SECRET = 'secret-id-';

const simulated = simulateVoters({ people: 200, statements: 60, votes: 5000 });
const votes = {
  ...simulated.votes,
  people: simulated.votes.people.map((id) => SECRET + id),
  statements: simulated.votes.statements.map((statement, i) => ({
    ...statement,
    text: [...AWKWARD, CURLY, 'I am unemployed'][i] ?? statement.text,
    category: AWKWARD[i % 6] ?? statement.category,
  })),
};
const groups = simulated.groups.flatMap(({ person, group }) => [
  { person: SECRET + person, attribute: AWKWARD[0], group: group === 'Left' ? AWKWARD[1] : AWKWARD[2] },
  { person: SECRET + person, attribute: 'Name', group: SECRET + person },
]);

/** Noise, plus `pull` times the ideology of each person who holds the belief. */
function simulateBeliefs(pull: number) {
  const random = createRandom(pull ? 2 : 3);
  const beliefs = createVectors(120, 12);
  beliefs.values = beliefs.values.map(() => 0.2 * random.normal());
  const { person } = voteColumns(votes);
  votedBeliefs(votes).forEach((belief, row) => {
    addScaled(vectorAt(beliefs, belief).subarray(0, 2), simulated.ideology[person[row]], pull);
  });
  return beliefs;
}

export const space = { votes, groups, beliefs: simulateBeliefs(0.03), untunedBeliefs: simulateBeliefs(0) };
export const beliefMap = await mapBeliefs(space, { resamples: 2 });

/** With seven long-named groups, for the widest tables. */
export const voteMap = mapVotes(
  {
    votes,
    groups: votes.people
      .map((person, i) => ({ person, attribute: 'District', group: `Nordwestmecklenburg ${i % 7}` }))
      .concat(groups),
  },
  { resamples: 2 },
);

export function evaluationResults() {
  const random = createRandom(1);
  const columns = voteColumns(votes);
  const draw = (value) => Float64Array.from(columns.stance, value);
  const relativeDissonance = draw(() => random.uniform());
  const dMin = draw(() => 5 + random.normal());
  const predictions = {
    ...columns,
    relativeDissonance,
    dMin,
    dMax: dMin.map((d, row) => d * (1 + relativeDissonance[row])),
    nearest: draw((stance, row) => (random.uniform() < 0.5 + 0.4 * relativeDissonance[row] ? stance : -stance)),
    pAgree: draw((stance) => 0.35 + 0.15 * stance + 0.3 * random.uniform()),
    historyLength: columns.person.map((person) => 1 + (person % 40)),
  };
  const score = (mean) => ({ mean, sd: 0.01 });
  const evaluation = {
    formatVersion: 1,
    settings: { model: AWKWARD[0], seed: 1 },
    counts: { people: 200, statements: 60, votes: 5000, predicted: 5000, noHistory: 0 },
    triplets: [{ method: 'Untuned', train: null, test: score(0.55), sts: null }],
    stances: ['Fine-tuned', 'Majority'].map((method, i) => ({
      method,
      accuracy: score(0.6 + 0.1 * i),
      macroF1: score(0.6 - 0.2 * i),
      auc: i ? null : score(0.7),
      logLoss: null,
    })),
    calibrationError: 0.02,
    verdict: 'useful',
    textGain: { baseline: 'Majority stance', estimate: 0.05, lower: 0.02, upper: 0.08 },
  };
  return [evaluation, breakDownPredictions(predictions, votes, groups)];
}

/** A panel with every part of the paper's design, or a survey of two groups. */
export async function networkResult(waves: number) {
  const random = createRandom(1);
  const arms = waves > 1 ? { control: 0, [AWKWARD[0]]: 0.1, [AWKWARD[1]]: 0.2 } : undefined;
  const { panel } = simulatePanel({ people: 240, items: 7, temperatures: Array(waves).fill(0.25), arms });
  const scores = Float64Array.from({ length: 240 * waves }, () => 1 + random.integer(7));
  const items = panel.items.map((item, i) => ({
    ...item,
    name: AWKWARD[i] ?? item.name,
    importance: random.uniform(),
    ...(i === 5 && { text: 'I feel calm', reversed: true }),
  }));
  const design =
    waves > 1
      ? { feltDissonance: { scores, terms: [] }, target: { name: items[6].name } }
      : { groups: { name: 'Region', values: panel.people.map((_, person) => AWKWARD[person % 2]) } };
  const people = panel.people.map((id) => SECRET + id);
  const { result } = await analysePanel({ ...panel, ...design, items, people }, { resamples: 39 });
  const pairs = result.network.edges.map((edge) => ({ ...edge, similarity: edge.coupling + 0.1 * random.normal() }));
  const predictors = ['Energy', 'd*'].map((predictor, i) => ({
    predictor,
    accuracy: 0.7,
    macroF1: 0.6 + i / 20,
    auc: null,
  }));
  return waves > 1
    ? result
    : { ...result, spaceComparison: { correlation: null, pairs, heldOutVotes: 99, predictors } };
}
