export type { EpochRecord } from './checkpoint.js';
export * from './fine-tune.js';
export { planTriplets } from './recipes/paper.js';
export type { Plan, RecipeOptions } from './recipes/recipe.js';
export { runPlan } from './run-plan.js';
