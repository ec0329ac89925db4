export * from './check.js';
export { fileOptions, languageModelOptions, votesOptions } from './common.js';
export * from './map.js';
export * from './network.js';
export {
  asFlags,
  type Bounds,
  boundsText,
  flagOf,
  type OptionSchema,
  type OptionSpec,
  type OptionsOf,
  type RemoteOptions,
} from './schema.js';
export * from './space.js';
