import {
  assertPosition,
  assertStance,
  filterVotes,
  historyLengths,
  InputError,
  option,
  type Stance,
  type Vectors,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import { clamp, createRandom, mean, sum } from '@beliefspace/stats';
import type { Grouping } from '../grouping.js';
import { isSelfDescription } from '../statements/self-description.js';
import { tallyVotes } from '../statements/tally.js';
import { type Assignment, assign, type GroupModel } from './assign.js';
import { ballotsOf } from './ballots.js';
import { type ChoiceOptions, chooseGroups } from './choose.js';
import { BallotReader, fitFactors, personAt } from './factors.js';
import { layOutPeople } from './layout.js';
import { compress, stability } from './partition.js';
import type { Evidence } from './posterior.js';
import { profilesOf } from './profiles.js';

export interface FindGroupsOptions extends ChoiceOptions {
  /** The dimensions of the vote model, from 2. Default 5. */
  factors?: number;
  /** How many resamples measure the groups' stability. Default 20. */
  resamples?: number;
  /** Default 1. */
  seed?: number;
}

/** Groups A, B and so on, largest first. Everyone with a vote is in one. */
export interface OpinionGroups extends Grouping {
  /** For each person, the chance that they would be in their group if all their views were known. */
  probability: Float64Array;
  /** For each group: its people, their mean probability, and its mean Jaccard similarity with itself under resampling. */
  sizes: number[];
  certainty: number[];
  stability: number[];
  /** Whether the groups are camps with a gap between them, or else stretches of a continuum. */
  distinct: boolean;
  /** People on the principal axes of opinion, and each axis's share of the variance. */
  positions: Vectors;
  explained: number[];
  model: GroupModel;
}

const MOST_COMPARED = 300;
const MOST_SAMPLED = 1500;

/** Priority sampling (Duffield, Lund and Thorup 2007): people in order of votes / uniform, with unbiased weights. */
function samplePeople(counts: number[], uniform: () => number): { chosen: number[]; weights: Float64Array } {
  const priorities = counts.map((count) => count / (1 - uniform()));
  const order = [...counts.keys()].filter((i) => counts[i] > 0).sort((a, b) => priorities[b] - priorities[a]);
  const [chosen, threshold] = [order.slice(0, MOST_SAMPLED), priorities[order[MOST_SAMPLED]] ?? 0];
  return { chosen, weights: Float64Array.from(chosen, (i) => Math.max(counts[i], threshold)) };
}

/** Age brackets and the like exclude each other, and would make groups of their own. */
function withoutSelfDescriptions(votes: Votes): Votes {
  const describes = votes.statements.map(({ text }) => isSelfDescription(text));
  if (!describes.includes(true)) return votes;
  const { statement } = voteColumns(votes);
  const views = filterVotes(votes, (row) => !describes[statement[row]]);
  return views.table.numRows ? views : votes;
}

/** Finds opinion groups from the votes alone. The repository's `docs/methods/groups.md` has the method. */
export function findGroups(votes: Votes, options: FindGroupsOptions = {}): OpinionGroups {
  const { count, mostGroups = 7, factors = 5, resamples = 20, seed = 1 } = options;
  const voted = historyLengths(votes);
  const voters = voted.filter(Boolean).length;
  if (voters === 0) throw new InputError('Finding groups needs votes, and there are none.');
  const most = Math.min(mostGroups, voters);
  if (count !== undefined && !(Number.isInteger(count) && count >= 1 && count <= most))
    throw new InputError(`There cannot be ${count} groups here. Give `, option('count'), ` from 1 to ${most}.`);
  if (!(Number.isInteger(factors) && factors >= 2)) throw new InputError('`factors` must be a whole number from 2.');

  const views = withoutSelfDescriptions(votes);
  const [ballots, tallies] = [ballotsOf(views), tallyVotes(views)];
  const cast = tallies.map(({ agree, disagree }) => agree + disagree);
  const random = createRandom(seed);
  // The more votes, the less the priors matter, and it is they that settle slowly.
  const rounds = Math.round(clamp(6e5 / views.table.numRows, 5, 12));
  const fit = fitFactors(
    ballots,
    Float64Array.from(tallies, ({ agree }, s) => (agree + 1) / (cast[s] + 2)),
    factors,
    rounds,
    random,
  );
  const { people, reader } = fit;

  const compared = [...cast.keys()]
    .filter((s) => cast[s] > 0)
    .sort((a, b) => cast[b] - cast[a])
    .slice(0, MOST_COMPARED);
  const total = sum(compared.map((s) => cast[s]));
  const importance = Float64Array.from(compared, (s) => cast[s] / total);
  const { chosen, weights } = samplePeople(
    ballots.map((ballot) => ballot.stance.length),
    random.uniform,
  );
  const places = new Map(chosen.map((person, place) => [person, place]));
  const evidence: Evidence[] = chosen.map(() => ({
    pull: new Float64Array(factors),
    information: new Float64Array(factors ** 2),
  }));
  people.forEach((person, i) => {
    const { pull, information } = reader.read(person, ballots[i]).move(person);
    const kept = evidence[places.get(i) ?? -1];
    kept?.pull.set(pull);
    kept?.information.set(information);
  });
  const { chances, slopes } = profilesOf(
    fit.model,
    chosen.map((i) => people[i]),
    compared,
  );
  const profiles = compress(chances, weights, importance);
  const found = chooseGroups(
    { profiles, weights, evidence, estimationLoss: compared.length / (2 * total) },
    options,
    random,
  );
  const stabilities = stability(profiles, weights, found, found.shares.length > 1 ? resamples : 1, random);

  const model = { factors: fit.model, compared, importance, shares: found.shares };
  const assigned = assign(model, people).map((own, i) => (voted[i] ? own : { group: -1, probability: Number.NaN }));
  const kept = found.shares
    .map((_, k) => ({ k, members: assigned.filter(({ group }) => group === k) }))
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => b.members.length - a.members.length);
  const order = kept.map(({ k }) => k);
  return {
    attribute: 'Groups found in the votes',
    groups: kept.map((_, place) => String.fromCharCode(65 + place)),
    groupOf: Int8Array.from(assigned, ({ group }) => order.indexOf(group)),
    leftOut: 0,
    probability: Float64Array.from(assigned, ({ probability }) => probability),
    sizes: kept.map(({ members }) => members.length),
    certainty: kept.map(({ members }) => mean(members.map(({ probability }) => probability))),
    stability: order.map((k) => stabilities[k]),
    distinct: found.distinct,
    ...layOutPeople(model, people, slopes),
    model: { ...model, shares: order.map((k) => found.shares[k]) },
  };
}

/** The group of someone who was not among the voters. `statement` is a position among the statements of those votes. */
export function assignGroup(
  { model }: Pick<OpinionGroups, 'model'>,
  votes: readonly { statement: number; stance: Stance }[],
): Assignment {
  const { size, statements } = model.factors;
  if (!votes.length) throw new InputError('A newcomer needs at least one vote to be given a group.');
  for (const { statement, stance } of votes) {
    assertPosition('statement', statement, statements.count);
    assertStance(stance);
  }
  const person = personAt(new Float64Array(statements.dimensions), new Float64Array(size - 1), 1);
  const ballot = {
    statement: Int32Array.from(votes, (vote) => vote.statement),
    stance: Int8Array.from(votes, (vote) => vote.stance),
  };
  const reader = new BallotReader(model.factors, votes.length);
  for (let step = 0; step < 10; step++) reader.read(person, ballot).move(person);
  return assign(model, [person])[0];
}
