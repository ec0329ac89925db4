export { type EvaluationReportInput, writeEvaluationReport } from './evaluation-report.js';
export { type MapOptions, type MapResult, map } from './map.js';
export { loadGroups } from './map-inputs.js';
export {
  assertReportWritable,
  type ReportOutputOptions,
  type ReportPaths,
  reportNames,
  writeReport,
} from './write-report.js';
