import type { BeliefMap } from '@beliefspace/geometry';
import type { VoteMap } from '@beliefspace/groups';
import { HENNIG, LEE } from '../citations.js';
import type { ReportFile } from '../kit/blocks.js';
import { counted } from '../kit/format.js';
import { type ReportOptions, renderReport, type Section } from '../kit/page.js';
import { agreementSection, statementsSection } from './agreement.js';
import { beliefsSection } from './beliefs.js';
import { beliefFindings } from './findings.js';
import { groupsSection } from './groups.js';
import { interactiveMap } from './interactive/markup.js';
import { peopleSection } from './people.js';
import { polarizationSection } from './polarization.js';
import { topicsSection } from './topics.js';
import { voteFindings } from './vote-findings.js';

export interface BeliefReportOptions extends ReportOptions {
  /** How the space was made, by name, for the methods section. */
  settings?: Record<string, string | number | boolean>;
}

const VOTE_METHODS = [
  'People are placed by a logistic factor model of their votes to agree or disagree, and the map’s axes are the principal ' +
    'components of their log-odds of agreeing. Opinion groups are the partition that predicts those votes best. Their ' +
    'number is that of the distinct camps which a normal mixture finds; where there are none, groups are added for as long ' +
    'as each predicts the votes clearly better. Stability follows Hennig (2007).',
  'A statement is divisive if the lower 95% limit (Newcombe’s) of the gap between two groups is above zero, and bridging ' +
    'if in every group the lower limit (Wilson’s) of one side’s share is above a half. The limits serve to order the lists, ' +
    'and are not corrected for the number of statements. All of this describes the people who voted, who need not ' +
    'represent anyone else.',
];

function spaceMethods({ issues, umap, dimensions, untunedLayout }: BeliefMap): string[] {
  const source = issues.survey
    ? 'Stances on the issues come from a separate survey.'
    : 'The issues are the statements voted on.';
  return [
    `Following Lee et al. (2024), each statement gives two beliefs, agreeing and disagreeing, each a vector of ` +
      `${counted(dimensions, 'number')}. A person is the mean of the beliefs they hold. Principal components ` +
      `are those of all beliefs, centred and not scaled${untunedLayout ? ', fitted separately for the untuned encoder' : ''}. ` +
      `${umap ? 'UMAP (McInnes, Healy and Melville) uses up to 15 exact neighbours and 200 epochs. ' : ''}` +
      'Bimodality is Hartigan’s dip on whichever of the first four components gives the largest. Its p-value comes ' +
      'from 999 uniform samples and is multiplied by the number of components.',
    `${source} Polarization is the distance between the centroids of those who agree and those who disagree, in all ` +
      'dimensions, for issues with at least five people on each side. A vote on the issue itself is left out of each ' +
      'person’s mean, although the space was fitted to it. Chance is the square root of the sum, over the two ' +
      'sides, of their total variance divided by their size, and the adjusted distance is √(Euclidean² − chance²). ' +
      'The score is 4m(1 − m)(Euclidean − k × chance), where m is the smaller side’s share and, for N issues, ' +
      'k = max(2, √(2 ln N)).',
  ];
}

function summaryOf({ counts: { people, votes, passes }, statements }: VoteMap): string {
  const passed = passes ? `, and ${counted(passes, 'pass', 'passes')}` : '';
  return `${counted(votes, 'vote')} by ${counted(people, 'person', 'people')} on ${counted(statements.length, 'statement')}${passed}.`;
}

const voteSections = (votes: VoteMap, space?: BeliefMap): Section[] => [
  { title: 'Map', blocks: [interactiveMap(votes, space)] },
  groupsSection(votes),
  agreementSection(votes),
  statementsSection(votes),
];

/** The report of votes alone: `report.html`, then its figures and tables. */
export function voteMapReport(
  map: VoteMap,
  { title = 'Map of opinion', source, settings }: BeliefReportOptions = {},
): ReportFile[] {
  return renderReport({
    title,
    source,
    summary: summaryOf(map),
    findings: voteFindings(map),
    sections: voteSections(map),
    methods: {
      paragraphs: VOTE_METHODS,
      settings: { ...settings, 'Seed of this report': map.seed },
      citations: [HENNIG],
    },
  });
}

/** The belief-space report, which holds that of its votes: `report.html`, then its figures and tables. */
export function beliefSpaceReport(
  map: BeliefMap,
  { title = 'Belief space', source, settings }: BeliefReportOptions = {},
): ReportFile[] {
  const { votes, issues } = map;
  return renderReport({
    title,
    source,
    summary: summaryOf(votes),
    findings: beliefFindings(map),
    sections: [
      ...voteSections(votes, map),
      polarizationSection(issues),
      peopleSection(map),
      beliefsSection(map),
      topicsSection(map),
    ],
    methods: {
      paragraphs: [...VOTE_METHODS, ...spaceMethods(map)],
      settings: { ...settings, 'Seed of this report': votes.seed },
      citations: [LEE, HENNIG],
    },
  });
}
