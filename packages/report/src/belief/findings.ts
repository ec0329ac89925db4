import type { BeliefMap, IssueAnalysis, Polarization, VectorSource } from '@beliefspace/geometry';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';
import { MAY_BE_CHANCE, MOST_ATTRIBUTES_IN_WORDS, voteFindings, withinChance } from './vote-findings.js';

const isClear = ({ score }: Polarization): boolean => score !== null && score > 0;

/** The figures of the baselines, such as "0.55 with the untuned encoder and 0.80 with random vectors". */
function baselines<Row extends { vectors: VectorSource }>(rows: readonly Row[], figure: (row: Row) => string): string {
  const others = rows.filter(({ vectors }) => vectors !== 'space');
  return listed(
    others.map((row) => `${figure(row)} with ${row.vectors === 'random' ? 'random vectors' : 'the untuned encoder'}`),
  );
}

function polarizationFinding({ polarization, baseline, statements }: IssueAnalysis): Finding {
  const ranked = polarization.filter(({ score }) => score !== null);
  const clear = ranked.filter(isClear);
  if (!ranked.length) return { text: 'No issue has enough people on both sides to measure its polarization.' };
  const among = `${counted(ranked.length, 'contested issue')}`;
  if (!clear.length)
    return { text: `Of ${among}, none has two sides that lie clearly further apart than chance gives.` };
  return {
    text:
      `The most polarizing issue is ${quoted(statements[clear[0].issue].text)}: its two sides are both sizeable, and their ` +
      `other beliefs differ. On ${fixed(clear.length, 0)} of ${among}, the sides lie clearly further apart than chance gives.`,
    caveat:
      `With random vectors they do so on ${fixed(baseline.filter(isClear).length, 0)}. ${withinChance(clear.length, ranked.length) ? MAY_BE_CHANCE : ''}`.trim(),
  };
}

function separationFindings({ people: { separations }, votes }: BeliefMap): Finding[] {
  const own = separations.filter(({ vectors }) => vectors === 'space');
  return own.slice(0, MOST_ATTRIBUTES_IN_WORDS).map(({ attribute, accuracy }) => {
    const others = baselines(
      separations.filter((row) => row.attribute === attribute),
      (row) => percent(row.accuracy),
    );
    const groups = votes.people.groupings.find((row) => row.attribute === attribute)?.groups.length ?? 2;
    return {
      text: `${quoted(attribute)} can be read from a person’s position ${percent(accuracy)} of the time, against ${others}.`,
      caveat: `Guessing gives ${percent(1 / groups)}. People who vote alike lie together under any vectors, so only a lead over the random ones is the space’s doing.`,
    };
  });
}

function gapFindings({ correlations }: IssueAnalysis): Finding[] {
  const own = correlations.filter(({ vectors, euclidean }) => vectors === 'space' && Number.isFinite(euclidean));
  return own.slice(0, MOST_ATTRIBUTES_IN_WORDS).map(({ attribute, issues, euclidean }) => ({
    text:
      `Over ${counted(issues, 'issue')}, the distance between the two sides and the gap by ${quoted(attribute)} correlate at ` +
      `r = ${fixed(euclidean)}, against ${baselines(
        correlations.filter((row) => row.attribute === attribute),
        (row) => fixed(row.euclidean),
      )}.`,
    caveat: 'Only a lead over the random vectors is the space’s doing.',
  }));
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
  ...voteFindings(map.votes),
  polarizationFinding(map.issues),
  ...separationFindings(map),
  ...gapFindings(map.issues),
  ...topicFinding(map),
];
