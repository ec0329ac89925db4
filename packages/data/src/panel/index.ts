export { PANEL_COLUMNS } from './layout.js';
export { type PanelRead, type ReadPanelOptions, readPanel } from './read-panel.js';
export { panelLimits, type Study, type StudyItem, type StudyScale } from './study.js';
