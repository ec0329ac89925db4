import type { Finding, NetworkResult } from '../result/analysis.js';
import { fixed, grouped, itemText, LEVEL, largestBy, peopleText, span, verdictOf } from './words.js';

const areText = (count: number): string => `${count || 'none'} ${count > 1 ? 'are' : 'is'}`;

/** What a coupling is, by the method. */
function meaning({ network: { method, wavesApart = 1 }, waves }: NetworkResult): string {
  if (method === 'ising')
    return `Every item has two answers, so a coupling is a log odds ratio of the Ising model: people who hold one belief tend to hold the other${waves.length > 1 ? ', over all waves' : ''}.`;
  if (method === 'lagged')
    return 'A coupling says that two beliefs move together within a person, beyond what the wave before explains.';
  if (method !== 'changes')
    return 'With one wave, a coupling says that people who hold one belief tend to hold the other.';
  const when =
    waves.length === wavesApart + 1
      ? `from wave ${waves[0]} to wave ${waves[wavesApart]}`
      : `over ${wavesApart} ${wavesApart > 1 ? 'waves' : 'wave'}`;
  return `The couplings are those of people's changes ${when}: who changes one belief changes the other too.`;
}

export function networkFinding(result: NetworkResult): Finding {
  const {
    network: { edges, method },
    settings,
    sample,
  } = result;
  const kept = edges.filter(({ coupling }) => coupling !== 0);
  const sure = edges.filter(({ unpruned }) => unpruned.adjustedP <= LEVEL).length;
  const byChance = Number((settings.alpha * edges.length).toPrecision(2));
  const weighted = sample.weights ? `, who count as ${grouped(sample.weights.effective)} under their weights` : '';
  const count = `Among ${peopleText(sample.people)}${weighted}, the network keeps ${kept.length} of ${edges.length} possible couplings`;
  const chance = method === 'glasso' || method === 'ising' ? '' : `, where chance alone would keep ${byChance}`;
  const { from, to, coupling } = largestBy(edges, (edge) => edge.coupling);
  const strongest =
    sure > 0 && kept.length > 0
      ? ` The strongest is between ${itemText(result, from)} and ${itemText(result, to)}, at ${fixed(coupling)}.`
      : '';
  const clear = `After correcting for all pairs, ${areText(sure)} clear.`;
  return {
    topic: 'network',
    verdict: verdictOf(sure > 0),
    text: `${count}${chance}. ${clear}${strongest} ${meaning(result)}`,
  };
}

export function lagFinding(result: NetworkResult): Finding[] {
  if (!result.lagged) return [];
  const { crossLags } = result.lagged;
  const clear = crossLags.filter(({ adjustedP }) => adjustedP <= LEVEL);
  const count = `Of the ${crossLags.length} effects of one belief on another at the next wave, ${areText(clear.length)} clear after correcting for their number.`;
  if (clear.length === 0) return [{ topic: 'lags', verdict: 'not found', text: count }];
  const lag = largestBy(clear, ({ estimate }) => estimate);
  const text =
    `${count} The strongest: when a person is above their usual level of ${itemText(result, lag.from)}, their next ` +
    `${itemText(result, lag.to)} is ${lag.estimate > 0 ? 'higher' : 'lower'} (slope ${fixed(lag.estimate)}, ${span(lag)}).`;
  return [{ topic: 'lags', verdict: 'found', text }];
}
