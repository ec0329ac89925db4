export { type GroupsOptions, groups, groupsToCsv } from './groups.js';
