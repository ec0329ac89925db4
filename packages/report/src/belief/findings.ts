import type { Agreement, BeliefMap, IssueAnalysis, VectorSource } from '@beliefspace/geometry';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';

const MOST_ATTRIBUTES_IN_WORDS = 2;
const MAY_BE_CHANCE = 'Only a few statements stand out, as some would by chance.';

/** Whether no more than twice as many tests succeed as a level of 5% lets through. */
const withinChance = (found: number, tests: number): boolean => found <= Math.ceil(0.1 * tests);

function polarizationFinding({ polarization, statements }: IssueAnalysis): Finding {
  const ranked = polarization.filter(({ score }) => score !== null);
  const clear = ranked.filter(({ score }) => score !== null && score > 0);
  if (!ranked.length) return { text: 'No issue has enough people on both sides to measure its polarization.' };
  const among = `${counted(ranked.length, 'contested issue')}`;
  if (!clear.length)
    return { text: `Of ${among}, none has two sides that lie clearly further apart than chance gives.` };
  return {
    text:
      `The most polarizing issue is ${quoted(statements[clear[0].issue].text)}: its two sides are both sizeable, and their ` +
      `other beliefs differ. On ${fixed(clear.length, 0)} of ${among}, the sides lie clearly further apart than chance gives.`,
    caveat: withinChance(clear.length, ranked.length) ? MAY_BE_CHANCE : undefined,
  };
}

function groupFindings({ people }: BeliefMap): Finding[] {
  return people.groupings
    .slice(0, MOST_ATTRIBUTES_IN_WORDS)
    .map(({ attribute, groups, separation, untunedSeparation }) => ({
      text:
        `${attribute} can be read from a person’s position ${percent(separation.accuracy)} of the time` +
        `${untunedSeparation ? `, against ${percent(untunedSeparation.accuracy)} before fine-tuning` : ''}. ` +
        `Guessing gives ${percent(1 / groups.length)}.`,
    }));
}

function agreementFindings({ agreements, statements, halves }: IssueAnalysis): Finding[] {
  return agreements.slice(0, MOST_ATTRIBUTES_IN_WORDS).flatMap(({ attribute, groups, issues, divisive, bridging }) => {
    const agreeing = ({ shares }: Agreement): string =>
      listed(shares.flatMap((share, i) => (share === null ? [] : `${percent(share)} of ${quoted(groups[i])}`)));
    const about = (row: Agreement): string =>
      `${quoted(statements[row.issue].text)}, with which ${agreeing(row)} agree.`;
    const caveats = [
      halves && 'People had no groups, so they were split in half along the first principal component.',
      divisive.length > 0 && withinChance(divisive.length, issues.length * (groups.length - 1)) && MAY_BE_CHANCE,
    ];
    return [
      ...divisive.slice(0, 1).map((row) => `By ${attribute}, the clearest divide is over ${about(row)}`),
      ...bridging
        .slice(0, 1)
        .map(
          (row) => `By ${attribute}, the firmest common ground is ${row.stance > 0 ? 'for' : 'against'} ${about(row)}`,
        ),
    ].map((text, i) => ({ text, caveat: i ? undefined : caveats.filter(Boolean).join(' ') }));
  });
}

function gapFindings({ correlations }: IssueAnalysis): Finding[] {
  const own = correlations.filter(({ vectors, euclidean }) => vectors === 'space' && Number.isFinite(euclidean));
  return own.slice(0, MOST_ATTRIBUTES_IN_WORDS).map(({ attribute, issues, euclidean }) => {
    const other = (source: VectorSource, name: string): string[] =>
      correlations
        .filter((row) => row.attribute === attribute && row.vectors === source)
        .map((row) => `${fixed(row.euclidean)} with ${name}`);
    return {
      text:
        `Over ${counted(issues, 'issue')}, the distance between the two sides and the gap by ${attribute} ` +
        `correlate at r = ${fixed(euclidean)}.`,
      caveat: `It is ${listed([...other('untuned', 'the untuned encoder'), ...other('random', 'random vectors')])}. Only the difference says anything about the encoder.`,
    };
  });
}

function topicFinding({ topics }: BeliefMap): Finding[] {
  if (!topics.length) return [];
  const split = topics.filter(({ p }) => p < 0.05);
  const tried = counted(topics.length, 'keyword');
  if (!split.length) return [{ text: `Of ${tried}, none has beliefs that clearly form two clusters.` }];
  const names = (chosen: typeof topics): string => listed(chosen.map(({ keyword }) => quoted(keyword)));
  const worded = split.filter(({ stanceShare }) => stanceShare >= 0.9);
  const which = worded.length === split.length ? 'In each case' : `For ${names(worded)}`;
  return [
    {
      text: `Beliefs form two clusters for ${split.length} of ${tried}: ${names(split)}.`,
      caveat: worded.length
        ? `${which} the clusters are mostly “agree” against “disagree”, whatever the statement says.`
        : undefined,
    },
  ];
}

export const beliefFindings = (map: BeliefMap): Finding[] => [
  polarizationFinding(map.issues),
  ...agreementFindings(map.issues),
  ...groupFindings(map),
  ...gapFindings(map.issues),
  ...topicFinding(map),
];
