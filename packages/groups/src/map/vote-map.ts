import {
  historyLengths,
  type Membership,
  type Statement,
  selectVectors,
  type Vectors,
  type Votes,
} from '@beliefspace/core';
import { range, standardDeviation } from '@beliefspace/stats';
import { type FindGroupsOptions, findGroups, type OpinionGroups } from '../find/find-groups.js';
import { type Grouping, groupPeople, isAnswer } from '../grouping.js';
import { type GroupAgreement, groupAgreement } from '../statements/agreement.js';
import { isSelfDescription } from '../statements/self-description.js';
import { everyone, type Tally, tallyVotes } from '../statements/tally.js';
import { type AxisEnds, axisEnds, placeBeliefs } from './axes.js';

export interface VoteMapInput {
  votes: Votes;
  /** People's own groups, such as their party. */
  groups?: readonly Membership[];
  /** A survey of the same people, whose statements are the issues. Default: the votes. */
  stances?: Votes;
}

export interface VoteMapOptions extends FindGroupsOptions {
  /** Whether the result keeps people's ids. Default false. */
  personIds?: boolean;
}

/** What a report shows of the votes alone. */
export interface VoteMap {
  seed: number;
  counts: { people: number; votes: number; passes: number };
  statements: readonly Statement[];
  /** Each statement's answers among everyone. */
  tallies: Tally[];
  /** The statements that describe the voter. */
  selfDescriptions: number[];
  found: Pick<OpinionGroups, 'attribute' | 'groups' | 'sizes' | 'certainty' | 'stability' | 'distinct'>;
  /** Each axis's share of the variance, and the beliefs that name the first two. */
  explained: number[];
  ends: AxisEnds[];
  /** Two points per statement, in the order of `beliefOf`, each amid those who hold the belief. */
  beliefs: Vectors;
  /** Those who voted, in order of their first coordinate, so that the order says nothing about who they are. */
  people: {
    /** Their positions in `votes.people`. */
    order: Int32Array;
    ids?: string[];
    scores: Vectors;
    /** How many votes each cast. */
    votes: Int32Array;
    /** People's own groups, then those found, then those of statements about the voter. */
    groupings: Grouping[];
  };
  /** `agreements` has the attributes in the same order. */
  issues: { survey: boolean; statements: readonly Statement[]; agreements: GroupAgreement[] };
}

/** Finds opinion groups, lays out people and beliefs, and tallies each statement by group. It needs no encoder. */
export function mapVotes({ votes, groups = [], stances = votes }: VoteMapInput, options: VoteMapOptions = {}): VoteMap {
  const { statements } = votes;
  const { groupOf, positions, explained, sizes, certainty, stability, distinct, ...named } = findGroups(votes, options);
  const found = {
    attribute: named.attribute,
    groups: named.groups.map((name) => (sizes.length > 1 ? `Group ${name}` : 'Everyone')),
  };
  const foundGroup = new Map(votes.people.map((id, person) => [id, groupOf[person]]));
  const groupingsOf = (ids: readonly string[]): Grouping[] => {
    const given = groupPeople(ids, groups);
    const own = { ...found, groupOf: Int8Array.from(ids, (id) => foundGroup.get(id) ?? -1), leftOut: 0 };
    return given.toSpliced(given.length - given.filter(isAnswer).length, 0, own);
  };

  const cast = historyLengths(votes);
  const along =
    ({ values, dimensions }: Vectors, axis: number) =>
    (point: number) =>
      values[point * dimensions + axis];
  const first = along(positions, 0);
  const order = range(cast.length)
    .filter((person) => cast[person] > 0)
    .sort((a, b) => first(a) - first(b));
  const ids = Array.from(order, (person) => votes.people[person]);

  const tallies = tallyVotes(votes);
  const describes = statements.map(({ text }) => isSelfDescription(text));
  const views = new Map([...tallies.entries()].filter(([statement]) => !describes[statement]));
  const beliefs = placeBeliefs(votes, positions);
  const ends = [0, 1].map((axis) =>
    axisEnds(along(beliefs, axis), standardDeviation(Float64Array.from(order, along(positions, axis))), views),
  );
  return {
    seed: options.seed ?? 1,
    counts: { people: order.length, votes: votes.table.numRows, passes: votes.passes?.person.length ?? 0 },
    statements,
    tallies,
    selfDescriptions: [...describes.keys()].filter((statement) => describes[statement]),
    found: { ...found, sizes, certainty, stability, distinct },
    explained,
    ends,
    beliefs,
    people: {
      order,
      ids: options.personIds ? ids : undefined,
      scores: selectVectors(positions, order),
      votes: order.map((person) => cast[person]),
      groupings: groupingsOf(ids),
    },
    issues: {
      survey: stances !== votes,
      statements: stances.statements,
      agreements: groupingsOf(everyone(stances)).map((grouping) => groupAgreement(stances, grouping)),
    },
  };
}
