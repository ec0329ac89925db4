import { InputError, type Panel, quote } from '@beliefspace/core';
import { choleskyInPlace, correlationMatrix, type Moments } from '@beliefspace/stats';
import { FitFailure } from '../model/failure.js';
import { allPairs } from '../model/graph.js';
import { type Answers, givenAnswers, pairCounts } from './answers.js';

/** What messages call the items and the waves. */
export interface Names {
  items: readonly string[];
  waves: readonly string[];
}

export const namesOf = ({ items, waves }: Panel) => ({ items: items.map(({ name }) => name), waves: [...waves] });

const REMOVE = 'Remove it from "items" in the study file';

const atWave = ({ waves }: Names, wave: number): string => (waves.length > 1 ? ` at wave ${quote(waves[wave])}` : '');

/** Whether two items' answers, wherever both were given, are equal or exactly opposite. */
function areCopies({ values, size }: Answers, from: number, to: number): boolean {
  let equal = true;
  let opposite = true;
  for (let start = 0; start < values.length && (equal || opposite); start += size) {
    if (Math.abs(values[start + from] - values[start + to]) > 1e-12) equal = false;
    if (Math.abs(values[start + from] + values[start + to]) > 1e-12) opposite = false;
  }
  return equal || opposite;
}

/** Refuses answers that no network can be fitted to. Returns the fewest answers to any item at any wave. */
export function diagnoseAnswers(answers: Answers, names: Names): number {
  const { waves, size } = answers;
  const orWave = waves > 1 ? ', or leave that wave out of "waves"' : '';
  let fewest = Infinity;
  for (let wave = 0; wave < waves; wave++) {
    for (const [item, given] of givenAnswers(answers, wave).entries()) {
      const where = `${quote(names.items[item])}${atWave(names, wave)}`;
      if (given.length <= size) {
        throw new InputError(
          `Only ${given.length} people answered ${where}, and a network of ${size} items needs more people than items. ` +
            `Add people, or list fewer "items" in the study file${orWave}.`,
        );
      }
      if (given.every((answer) => answer === given[0])) {
        throw new InputError(
          `Everybody gave the same answer to ${where}, and a constant item has no couplings. ${REMOVE}${orWave}.`,
        );
      }
      fewest = Math.min(fewest, given.length);
    }
  }
  const together = pairCounts({ ...answers, weights: undefined });
  for (const { from, to } of allPairs(size)) {
    const pair = `${quote(names.items[from])} and ${quote(names.items[to])}`;
    const remedy = 'Remove one of them from "items" in the study file.';
    if (together[from * size + to] <= size) {
      throw new InputError(
        `Too few people (${together[from * size + to]}) answered both ${pair} to estimate their coupling. ${remedy}`,
      );
    }
    if (areCopies(answers, from, to))
      throw new InputError(`${pair} are identical, or one is the other reversed. ${remedy}`);
  }
  return fewest;
}

/** Refuses residuals in which an item does not vary, or follows from the others. */
export function diagnoseResiduals(waves: readonly Moments[], names: Names): void {
  const size = names.items.length;
  waves.forEach(({ covariance }, wave) => {
    const still = names.items.find((_, item) => covariance[item * size + item] < 1e-14);
    if (still !== undefined) {
      throw new InputError(
        `Nobody's answer to ${quote(still)} changes between the waves, and couplings rest on changes within people. ${REMOVE}.`,
      );
    }
    const correlations = correlationMatrix(covariance, size);
    const item = choleskyInPlace(correlations.slice(), size, 1e-8);
    if (item < 0) return;
    const links = Array.from(correlations.subarray(item * size, item * size + item), Math.abs);
    const partner = names.items[links.indexOf(Math.max(...links))];
    throw new InputError(
      `${quote(names.items[item])}${atWave(names, wave)} follows exactly from other items, most of all ${quote(partner)}: ` +
        `it is a copy or a sum of them, or too few people's answers vary. ${REMOVE}.`,
    );
  });
}

/** A fit's failure as advice, and any other error as it is. Columns past the items are those of later waves. */
export function explained(names: Names, error: unknown): unknown {
  if (!(error instanceof FitFailure)) return error;
  const item = quote(names.items[error.item % names.items.length]);
  if (error.partner !== undefined) {
    return new InputError(
      `${quote(names.items[error.partner])} and ${item} have no correlation: one is constant among those who answered both, ` +
        'as a filter question is. Remove one of them from "items" in the study file.',
    );
  }
  const cause =
    error.reason === 'dependent'
      ? `${item} follows almost exactly from other items`
      : `The fit did not converge, least of all for ${item}`;
  return new InputError(
    `${cause}. It may be a near copy or a sum of others, or have too few answers. ${REMOVE}, or add people.`,
  );
}

export function explainFailure<Result>(names: Names, fit: () => Result): Result {
  try {
    return fit();
  } catch (error) {
    throw explained(names, error);
  }
}
