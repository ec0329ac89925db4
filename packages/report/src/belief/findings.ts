import type { BeliefMap, IssueAnalysis, VectorSource } from '@beliefspace/geometry';
import { counted, fixed, listed, percent, quoted } from '../kit/format.js';
import type { Finding } from '../kit/page.js';

const MOST_ATTRIBUTES_IN_WORDS = 2;

function polarizationFinding({ polarization, statements }: IssueAnalysis): Finding {
  const ranked = polarization.filter(({ score }) => score !== null);
  const clear = ranked.filter(({ score }) => score !== null && score > 0);
  if (!ranked.length) return { text: 'No issue has enough people on both sides to measure its polarization.' };
  const among = `${counted(ranked.length, 'contested issue')}`;
  if (!clear.length)
    return { text: `Of ${among}, none has two sides that lie clearly further apart than chance gives.` };
  return {
    text:
      `The most polarizing issue is ${quoted(statements[clear[0].issue].text)}: it splits people into large sides whose ` +
      `other beliefs differ. On ${fixed(clear.length, 0)} of ${among}, the sides lie clearly further apart than chance gives.`,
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
  return agreements.slice(0, MOST_ATTRIBUTES_IN_WORDS).flatMap(({ attribute, groups, divisive, bridging }) => {
    const [widest, bridge] = [divisive.at(0), bridging.at(0)];
    const shares = widest?.shares.flatMap((share, i) =>
      share === null ? [] : `${percent(share)} in ${quoted(groups[i])}`,
    );
    const sentences = [
      widest &&
        `The clearest divide is over ${quoted(statements[widest.issue].text)}: agreement is ${listed(shares ?? [])}.`,
      bridge &&
        `The firmest common ground is to ${bridge.stance > 0 ? 'agree' : 'disagree'} with ` +
          `${quoted(statements[bridge.issue].text)}, as at least ${percent(bridge.consensus)} of every group do.`,
    ].filter(Boolean);
    const caveat = halves ? 'People had no groups, so they were split in half along the first component.' : undefined;
    return sentences.length ? { text: `${attribute}. ${sentences.join(' ')}`, caveat } : [];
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
