import type { BeliefMap } from '@beliefspace/geometry';
import { LEE } from '../citations.js';
import type { ReportFile } from '../kit/blocks.js';
import { counted } from '../kit/format.js';
import { type ReportOptions, renderReport } from '../kit/page.js';
import { agreementSection } from './agreement.js';
import { beliefsSection } from './beliefs.js';
import { beliefFindings } from './findings.js';
import { interactiveMap } from './interactive/markup.js';
import { peopleSection } from './people.js';
import { polarizationSection } from './polarization.js';
import { topicsSection } from './topics.js';

export interface BeliefReportOptions extends ReportOptions {
  /** How the space was made, by name, for the methods section. */
  settings?: Record<string, string | number | boolean>;
}

function methods({ issues, umap, counts, untunedLayout }: BeliefMap): string[] {
  const source = issues.survey
    ? 'Stances on the issues come from a separate survey.'
    : 'The issues are the statements voted on.';
  return [
    `Following Lee et al. (2024), each statement gives two beliefs, agreeing and disagreeing, each a vector of ` +
      `${counted(counts.dimensions, 'number')}. A person is the mean of the beliefs they hold. Principal components ` +
      `are those of all beliefs, centred and not scaled${untunedLayout ? ', fitted separately before and after fine-tuning' : ''}. ` +
      `${umap ? 'UMAP (McInnes, Healy and Melville) uses up to 15 exact neighbours and 200 epochs. ' : ''}` +
      'Bimodality is Hartigan’s dip on whichever of the first four components gives the largest. Its p-value comes ' +
      'from 999 uniform samples and is multiplied by the number of components.',
    `${source} Polarization is the distance between the centroids of those who agree and those who disagree, in all ` +
      'dimensions, for issues with at least five people on each side. A vote on the issue itself is left out of each ' +
      'person’s mean, although a fine-tuned encoder has seen it. Chance is the square root of the sum, over the two ' +
      'sides, of their total variance divided by their size, and the adjusted distance is √(Euclidean² − chance²). ' +
      'The score is 4m(1 − m)(Euclidean − k × chance), where m is the smaller side’s share and, for N issues, ' +
      'k = max(2, √(2 ln N)). Limits for shares are Wilson’s, and for gaps Newcombe’s; ' +
      'they serve to order the lists and are not corrected for the number of statements. All of this describes the ' +
      'people who voted, who need not represent anyone else.',
  ];
}

/** The belief-space report: `report.html`, then its figures and tables. */
export function beliefSpaceReport(map: BeliefMap, { title, settings }: BeliefReportOptions = {}): ReportFile[] {
  const { counts, statements, issues } = map;
  const people = counted(counts.people, 'person', 'people');
  return renderReport({
    title: title ?? 'Belief space',
    summary: `${counted(counts.votes, 'vote')} by ${people} on ${counted(statements.length, 'statement')}.`,
    findings: beliefFindings(map),
    sections: [
      { title: 'Map', blocks: [interactiveMap(map)] },
      agreementSection(issues),
      polarizationSection(issues),
      peopleSection(map),
      beliefsSection(map),
      topicsSection(map),
    ],
    methods: { paragraphs: methods(map), settings: { ...settings, 'Seed of this report': map.seed }, citations: [LEE] },
  });
}
