/** A proposal, and where it lies on the two axes of ideology: economic and cultural, each from left (-) to right (+). */
export interface Proposal {
  text: string;
  category: string;
  lean: readonly [number, number];
}

function proposals(category: string, lean: Proposal['lean'], texts: string[]): Proposal[] {
  return texts.map((text) => ({ text, category, lean }));
}

/** As in most real conversations, one camp wrote more of the statements: 14 of 20 lean left. */
export const PROPOSALS = [
  ...proposals('Economy', [-1, 0], ['raise the minimum wage', 'tax large fortunes', 'strengthen unions', 'cap rents']),
  ...proposals('Economy', [-1, 0], ['make college free', 'expand public clinics']),
  ...proposals('Economy', [1, 0], ['cut business taxes', 'deregulate banks']),
  ...proposals('Society', [0, -1], ['welcome refugees', 'legalise cannabis', 'celebrate diversity', 'ban handguns']),
  ...proposals('Society', [0, 1], ['close the borders', 'lengthen prison terms', 'hold prayers in school']),
  ...proposals(
    'Environment',
    [-0.7, -0.7],
    ['build wind farms', 'protect wild forests', 'phase out coal', 'add bike lanes'],
  ),
  ...proposals('Environment', [0.7, 0.7], ['drill for oil']),
];

// Words around a proposal that say nothing of ideology. They keep statements distinct.
export const OPENINGS = [
  'We should',
  'We must',
  'Let us',
  'We need to',
  'It is time to',
  'Leaders should',
  'Parliament must',
  'Our country should',
  'It is wise to',
  'Ministers ought to',
  'Voters want to',
  'It pays to',
  'The plan is to',
  'Better to',
  'We have to',
  'Lawmakers should',
];
export const MANNERS = [
  '',
  'finally',
  'really',
  'simply',
  'gradually',
  'boldly',
  'openly',
  'firmly',
  'quickly',
  'also',
  'calmly',
  'just',
  'carefully',
  'steadily',
  'still',
  'actively',
];
export const ENDINGS = [
  '',
  'now',
  'soon',
  'today',
  'this year',
  'next year',
  'first',
  'everywhere',
  'by law',
  'for good',
  'again',
  'at once',
  'together',
  'here',
  'in stages',
  'at last',
];
