export { type EpochRecord, removeCheckpoint } from './checkpoint.js';
export {
  checkSettings,
  embedBeliefs,
  type FineTuned,
  type FineTuneOptions,
  fineTune,
  type RecipeName,
} from './fine-tune.js';
export { planTriplets } from './recipes/paper.js';
export type { Plan, RecipeOptions } from './recipes/recipe.js';
export { runPlan } from './run-plan.js';
