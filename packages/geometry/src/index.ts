export { historyLengths } from '@beliefspace/core';
export {
  type Agreement,
  type GroupAgreement,
  type Grouping,
  groupAgreement,
  groupPeople,
  SMALLEST_GROUP,
} from '@beliefspace/groups';
export { addScaled, cosineDistance, dot, euclideanDistance } from '@beliefspace/stats';
export { type BeliefMap, type BeliefMapOptions, mapBeliefs } from './map/belief-map.js';
export type { IssueAnalysis } from './map/issues.js';
export { keywordTopics, type Topic, type TopicOptions } from './map/keywords/topics.js';
export type { BeliefLayout } from './map/layout.js';
export type { MapInput, VectorSource } from './map/map-input.js';
export { type NearestOptions, type Neighbour, nearestBeliefs } from './map/neighbours.js';
export { type Polarization, polarization } from './map/polarization.js';
export { groupSeparation, type Separation } from './map/separation.js';
export { type UmapLayout, umapLayout } from './map/umap.js';
export { type PrincipalComponents, principalComponents, project } from './pca.js';
export { personVectors } from './people.js';
