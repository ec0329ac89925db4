/** How one column's answers are read. */
export interface StudyScale {
  /** The ends of the scale. Energy depends on them, so give the scale's ends and not the observed ones. */
  range: [number, number];
  /** Turns the scale round. */
  reversed?: boolean;
  /** Worded answers: a list from the low end to the high end, or each wording with its number. */
  labels?: string[] | Record<string, number>;
  /** Codes that mean no answer. */
  missing?: (string | number)[];
}

export interface StudyItem extends StudyScale {
  /** Any word for a set of items. Change is measured on the `moral` ones. */
  kind?: string;
  /** How important people say that this belief is for the target belief: a column of ratings, or their mean. */
  importance?: string | number;
}

/** What a panel's columns mean. A study file holds this as JSON. */
export interface Study {
  /** Column names. A one-wave survey needs none of them, and a wide table has no `wave`. */
  person?: string;
  wave?: string;
  arm?: string;
  /** The column of survey weights. */
  weight?: string;
  /** The waves to analyse, in their order. */
  waves?: (string | number)[];
  intervention?: { before: string | number; after: string | number; control?: string | number };
  items: Record<string, StudyItem>;
  /** As in an item, for all items without their own. */
  labels?: StudyScale['labels'];
  /** Codes that mean no answer in every column. A number inside an item's range stays an answer there. */
  missing?: StudyScale['missing'];
  /** The belief that the others bear on: an item, or a further column with its scale. */
  target?: string | (StudyScale & { name: string });
  covariates?: string[];
  /** Arithmetic on columns, such as `mean(8 - at_ease, 8 - unbothered)`. */
  feltDissonance?: string;
  /** The ranges of columns in `feltDissonance` or of importance ratings. Without one, a stray 9 or 99 is refused. */
  ranges?: Record<string, [number, number]>;
  /** A column whose groups' networks are compared; `groups` picks two or more of them. */
  compare?: { column: string; groups?: readonly (string | number)[] };
  /** For the estimate of the network. The reader only passes them on. */
  model?: 'gaussian' | 'ising';
  correlation?: 'pearson' | 'spearman' | 'polychoric';
}

/** Panels beyond these sizes are refused. */
export const panelLimits = { items: 150, waves: 50 } as const;
