import { type Agreement, answered, type GroupAgreement, onSide, type VoteMap } from '@beliefspace/groups';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';
import { tallyText } from '../kit/tally.js';

export const MOST_ATTRIBUTES_IN_WORDS = 2;
export const MAY_BE_CHANCE = 'Only a few statements stand out, as some would by chance.';
/** Hennig's (2007) bound for a valid cluster. */
const STABLE = 0.75;

/** Whether no more than twice as many tests succeed as a level of 5% lets through. */
export const withinChance = (found: number, tests: number): boolean => found <= Math.ceil(0.1 * tests);

function groupsFinding({ groups, sizes, stability, distinct }: VoteMap['found']): Finding {
  if (groups.length < 2)
    return {
      text: 'The votes show one opinion group only.',
      caveat: 'People differ, but no division of them tells much about their votes. More votes could show one.',
    };
  const shaky = groups.filter((_, k) => stability[k] < STABLE);
  const caveats = [
    distinct ? 'They are distinct camps.' : 'They shade into each other, so the line between them is a convenience.',
    shaky.length > 0 && `${listed(shaky)} would be drawn differently with other voters.`,
  ];
  const sized = groups.map(
    (group, k) => `${group} has ${k ? fixed(sizes[k], 0) : counted(sizes[k], 'person', 'people')}`,
  );
  return {
    text: `The votes fall into ${groups.length} opinion groups: ${listed(sized)}.`,
    caveat: caveats.filter(Boolean).join(' '),
  };
}

function agreementFindings({ issues: { statements }, found }: VoteMap, agreement: GroupAgreement): Finding[] {
  const { attribute, groups, issues, divisive, bridging } = agreement;
  const isFound = attribute === found.attribute;
  const by =
    groups.length < 2 ? 'Among everyone' : isFound ? 'Among the groups found in the votes' : `By ${quoted(attribute)}`;
  const about = ({ issue, shares, tallies }: Agreement, stance: number): string => {
    const parts = tallies.flatMap((tally, i) =>
      shares[i] === null
        ? []
        : `${percent(onSide(tally, stance) / answered(tally))}${groups.length > 1 ? ` in ${isFound ? groups[i] : quoted(groups[i])}` : ''} (${tallyText(tally)})`,
    );
    return `${quoted(statements[issue].text)}. ${stance > 0 ? 'Agreement' : 'Disagreement'} is ${listed(parts)}.`;
  };
  const caveats = [
    isFound && 'The same votes drew the groups, which widens the gaps between them.',
    withinChance(divisive.length, issues.length * (groups.length - 1)) && MAY_BE_CHANCE,
  ];
  return [
    ...divisive.slice(0, 1).map((row) => ({
      text: `${by}, the clearest divide is over ${about(row, 1)}`,
      caveat: caveats.filter(Boolean).join(' '),
    })),
    ...bridging.slice(0, 1).map((row) => ({
      text: `${by}, the firmest common ground is ${row.stance > 0 ? 'for' : 'against'} ${about(row, row.stance)}`,
    })),
  ];
}

/** People's own groups come first. The groups found in the votes always get their sentence. */
export function voteFindings(map: VoteMap): Finding[] {
  const { found, issues, selfDescriptions, statements } = map;
  const described = selfDescriptions.slice(0, 1).map((statement) => ({
    text:
      `${counted(selfDescriptions.length, 'statement describes', 'statements describe')} the voter, as ${quoted(statements[statement].text)} does. ` +
      'Such statements are left out of these findings, and listed under “Statements”.',
  }));
  const byAttribute = issues.agreements.flatMap((agreement, place) => [
    ...(agreement.attribute === found.attribute ? [groupsFinding(found)] : []),
    ...(place < MOST_ATTRIBUTES_IN_WORDS ? agreementFindings(map, agreement) : []),
  ]);
  return [...byAttribute, ...described];
}
