export { assertEndpoint } from './endpoint.js';
export { judgeTitles } from './judge-titles.js';
export type { LanguageModel } from './options.js';
export { type FewShotOptions, predictStances } from './predict-stances.js';
