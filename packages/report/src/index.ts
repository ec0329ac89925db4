export { type BeliefReportOptions, beliefSpaceReport, voteMapReport } from './belief/report.js';
export { evaluationReport } from './evaluation/report.js';
export type { ReportFile } from './kit/blocks.js';
export { REPORT_START, type ReportOptions } from './kit/page.js';
export { networkReport } from './network/report.js';
export { simulationReport } from './network/simulation.js';
