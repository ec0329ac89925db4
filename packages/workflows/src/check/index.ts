export { loadVotes, type VotesOptions } from './load-votes.js';
