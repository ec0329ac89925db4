export { analysePanel, estimateNetwork, type PanelAnalysis } from './analysis/analyse.js';
export { correlations, ebicGlasso, isingFit, searchModels } from './analysis/models.js';
export { type AnalysisOptions, type BlockRunner, settingsOf } from './analysis/options.js';
export type { SideRunner } from './analysis/side-fits.js';
export { centrality } from './model/centrality.js';
export type { GlassoFit, GlassoOptions } from './model/glasso.js';
export { type Block, countBlocks, type ResamplingPlan, resampleBlock } from './resampling/block.js';
export { runBlocksInTurn } from './resampling/run.js';
export type * from './result/analysis.js';
export type * from './result/inference.js';
export type * from './result/lagged.js';
export type * from './result/model.js';
export type * from './result/paper.js';
export type * from './result/simulation.js';
export type * from './result/survey.js';
export { type NudgeOptions, simulateNudges } from './simulate/nudges.js';
export { type SimulatedPanel, type SimulatePanelOptions, simulatePanel } from './simulate/panel.js';
export { type AnswerEnergies, answerEnergies, checkStoredNetwork, energyTerms, type StoredNetwork } from './stored.js';
export { compareSpace } from './votes/compare-space.js';
export { chooseStatements, votesPanel } from './votes/panel.js';

/** The built file whose default export runs a block on a worker thread. Marked pure, so that a browser bundle drops it. */
export const WORKER_URL: string = /* @__PURE__ */ (() => new URL('../dist/worker.js', import.meta.url).href)();
