import { InputError, type JobOptions, option, quote } from '@beliefspace/core';
import type { Moments } from '@beliefspace/stats';
import { type Completed, completeAnswers } from '../missing/imputation.js';
import type { GlassoFit } from '../model/glasso.js';
import { fitShared, listSpecifications, type SharedFits } from '../model/specifications.js';
import type { Specification } from '../result/model.js';
import { type Answers, hasGaps } from './answers.js';
import { diagnoseAnswers, diagnoseResiduals, explained, explainFailure, type Names } from './diagnose.js';
import { residualMoments } from './scores.js';
import { type SideRunner, startSideFit } from './side-fits.js';
import { fitSurvey } from './survey.js';

/** The most items times waves for which gaps are modelled: the work grows with its cube. */
const MOST_COLUMNS_WITH_GAPS = 1000;
/** A search over this many items, or EM on a table of this many cells, takes longer than a thread needs to start. */
const WORTH_A_THREAD = { items: 50, cells: 50_000 };

/** The models as the paper and psychonetrics fit them. */
export interface Estimate extends SharedFits {
  /** Fits the other specifications, or waits for them, and lists all. */
  specifications(): Promise<Specification[]>;
  completed: Completed;
  /** Of each wave's residuals. */
  moments: Moments[];
  glasso?: GlassoFit;
}

/**
 * How many people's worth of information a wave of a panel holds. A person counts with the share of the pairs of items
 * that they answered at this wave and at another, since only change within a person tells of couplings.
 */
function waveSizes({ people, waves, size, values }: Answers): number[] {
  const sizes = new Array<number>(waves).fill(0);
  const repeated = new Int32Array(waves);
  for (let person = 0; person < people; person++) {
    repeated.fill(0);
    for (let item = 0, start = person * waves * size; item < size; item++, start++) {
      let times = 0;
      for (let wave = 0; wave < waves; wave++) if (!Number.isNaN(values[start + wave * size])) times++;
      for (let wave = 0; times > 1 && wave < waves; wave++)
        if (!Number.isNaN(values[start + wave * size])) repeated[wave]++;
    }
    for (let wave = 0; wave < waves; wave++) sizes[wave] += (repeated[wave] / size) ** 2;
  }
  return sizes;
}

function panelSizes(answers: Answers, names: Names): number[] {
  const sizes = waveSizes(answers);
  const thin = sizes.findIndex((size) => size <= answers.size);
  if (thin >= 0) {
    throw new InputError(
      `Too few people answered the same items both at wave ${quote(names.waves[thin])} and at another for a network of ` +
        `${answers.size} items. Check that a person has the same id at each wave, or choose "waves" in the study file.`,
    );
  }
  if (answers.waves * answers.size > MOST_COLUMNS_WITH_GAPS && hasGaps(answers)) {
    throw new InputError(
      `Missing answers can be modelled for at most ${MOST_COLUMNS_WITH_GAPS} items times waves. Use `,
      option('missing', 'listwise'),
      ', or fewer items or waves.',
    );
  }
  return sizes;
}

export function waveMoments(answers: Answers, names: Names, job?: JobOptions): Pick<Estimate, 'completed' | 'moments'> {
  const fewest = diagnoseAnswers(answers, names);
  const sizes = answers.waves > 1 ? panelSizes(answers, names) : [answers.people];
  const completed = completeAnswers(answers, fewest, job);
  const moments = residualMoments(completed).map((wave, at) => ({
    ...wave,
    count: (sizes[at] * wave.count) / answers.people,
  }));
  diagnoseResiduals(moments, names);
  return { completed, moments };
}

/** Fits the paper's own model, and starts on its other specifications where `runAside` is given. */
export function fitPaper(
  answers: Answers,
  names: Names,
  alpha: number,
  { runAside, ...job }: JobOptions & { runAside?: SideRunner } = {},
): Estimate {
  const explain = (error: unknown): never => {
    throw explained(names, error);
  };
  return explainFailure(names, () => {
    const { completed, moments } = waveMoments(answers, names, job);
    if (answers.waves > 1) {
      const runner = answers.size >= WORTH_A_THREAD.items ? runAside : undefined;
      const rivals = startSideFit({ name: 'fitRivals', inputs: [moments, alpha] }, runner, job);
      const shared = fitShared(moments, alpha, job);
      const specifications = async () => listSpecifications(shared, await rivals().catch(explain));
      return { ...shared, completed, moments, specifications };
    }
    const { gaps } = completed;
    const fits = fitSurvey(answers, completed, moments[0], alpha);
    const runner = gaps && answers.values.length >= WORTH_A_THREAD.cells ? runAside : undefined;
    const both = startSideFit({ name: 'specifySurvey', inputs: [answers, { ...fits, gaps }] }, runner, job);
    return { ...fits, completed, moments, specifications: () => both().catch(explain) };
  });
}
