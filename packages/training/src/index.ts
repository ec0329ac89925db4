export { removeCheckpoint } from './checkpoint.js';
export {
  type EpochRecord,
  embedBeliefs,
  type FineTuned,
  type FineTuneOptions,
  fineTune,
  type RecipeName,
} from './fine-tune.js';
export type { RecipeOptions } from './recipes/recipe.js';
