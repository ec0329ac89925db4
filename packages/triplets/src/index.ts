export { templateDistance, tripletAccuracy } from './accuracy.js';
export { batchTriplets, type TripletBatch } from './batches.js';
export { type CoVotes, indexCoVotes } from './co-votes.js';
export { tripletBatches } from './draw-batches.js';
export { sampleTriplets, type Triplets } from './sample.js';
