export { assertEndpoint } from './client.js';
export { judgeTitles } from './judge-titles.js';
export type { LanguageModel } from './options.js';
export { type FewShotOptions, predictStances } from './predict-stances.js';
