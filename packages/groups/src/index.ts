export { describeGroups, type GroupsDescription, type Headlines, headlines } from './describe.js';
export { assignGroup, type FindGroupsOptions, findGroups, type OpinionGroups } from './find/find-groups.js';
export { type Grouping, groupPeople, SMALLEST_GROUP } from './grouping.js';
export type { AxisEnds } from './map/axes.js';
export { mapVotes, type VoteMap, type VoteMapInput, type VoteMapOptions } from './map/vote-map.js';
export { type Agreement, type GroupAgreement, groupAgreement, type Representative } from './statements/agreement.js';
export { isSelfDescription } from './statements/self-description.js';
export { answered, everyone, onSide, type Tally, tallyByGroup, tallyVotes } from './statements/tally.js';
