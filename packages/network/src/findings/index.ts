import type { Finding, NetworkResult } from '../result/analysis.js';
import { armFinding } from './arms.js';
import { communityFinding } from './communities.js';
import { effectFindings, feltFinding } from './energy.js';
import { groupFinding, waveFinding } from './groups.js';
import { lagFinding, networkFinding } from './network.js';
import { temperatureFinding } from './temperature.js';

const TOPICS = [
  networkFinding,
  lagFinding,
  temperatureFinding,
  armFinding,
  feltFinding,
  effectFindings,
  groupFinding,
  waveFinding,
  communityFinding,
];

/** The conclusions in plain words. Each verdict rests on a test that holds its level; none rests on the paper's own. */
export const drawFindings = (result: NetworkResult): Finding[] => TOPICS.flatMap((draw) => draw(result));
