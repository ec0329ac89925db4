import type { Stance, Statement, Votes } from '@beliefspace/core';
import type { OpinionGroups } from './find/find-groups.js';
import { type Agreement, type GroupAgreement, groupAgreement } from './statements/agreement.js';
import { isSelfDescription } from './statements/self-description.js';
import { type Tally, tallyByGroup, tallyVotes } from './statements/tally.js';

interface Named {
  id: string;
  statement: string;
}

/** A statement with each group's answers, by the group's name. */
type Tallied = Named & { groups: Record<string, Tally> };

/** The head of each list of a `GroupAgreement`, as plain JSON. */
export interface Headlines {
  groups: { name: string; representative: (Named & { stance: Stance; inside: Tally; outside: Tally })[] }[];
  divisive: (Tallied & Pick<Agreement, 'gap'>)[];
  bridging: (Tallied & Pick<Agreement, 'stance'>)[];
}

/** Opinion groups as plain JSON. */
export interface GroupsDescription extends Headlines {
  people: { person: string; group: string; probability: number }[];
  /** Whether the groups are camps with a gap between them, or else stretches of a continuum. */
  distinct: boolean;
  groups: (Headlines['groups'][number] & { size: number; certainty: number; stability: number })[];
  /** Every statement, with everyone's answers and each group's. */
  statements: (Tallied & Tally)[];
  /** The statements that describe the voter, and so are in no list but `statements`. */
  selfDescriptions: Named[];
}

const named = ({ id, text }: Statement): Named => ({ id, statement: text });

const tallied = (statement: Statement, groups: readonly string[], tallies: readonly Tally[]): Tallied => ({
  ...named(statement),
  groups: Object.fromEntries(groups.map((group, i) => [group, tallies[i]])),
});

/** The ten most divisive and bridging statements, and the five that represent each group best. */
export function headlines(
  { groups, divisive, bridging, representative }: GroupAgreement,
  statements: readonly Statement[],
): Headlines {
  const row = ({ issue, tallies }: Agreement): Tallied => tallied(statements[issue], groups, tallies);
  return {
    groups: groups.map((name, group) => ({
      name,
      representative: representative[group]
        .slice(0, 5)
        .map(({ issue, stance, inside, outside }) => ({ ...named(statements[issue]), stance, inside, outside })),
    })),
    divisive: divisive.slice(0, 10).map((own) => ({ ...row(own), gap: own.gap })),
    bridging: bridging.slice(0, 10).map((own) => ({ ...row(own), stance: own.stance })),
  };
}

/** Names the people and statements of what `findGroups` found in these votes, and adds the tallies. */
export function describeGroups(votes: Votes, found: OpinionGroups): GroupsDescription {
  const { groups: names, groupOf, probability, sizes, certainty, stability, distinct } = found;
  const { groups, ...lists } = headlines(groupAgreement(votes, found), votes.statements);
  const [overall, byGroup] = [tallyVotes(votes), tallyByGroup(votes, names.length, (person) => groupOf[person] ?? -1)];
  return {
    distinct,
    groups: groups.map(({ name, representative }, k) => ({
      name,
      size: sizes[k],
      certainty: certainty[k],
      stability: stability[k],
      representative,
    })),
    ...lists,
    selfDescriptions: votes.statements.filter(({ text }) => isSelfDescription(text)).map(named),
    statements: votes.statements.map((statement, s) => ({ ...tallied(statement, names, byGroup[s]), ...overall[s] })),
    people: votes.people.flatMap((person, i) =>
      groupOf[i] < 0 ? [] : { person, group: names[groupOf[i]], probability: probability[i] },
    ),
  };
}
