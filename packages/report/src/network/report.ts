import type { NetworkResult } from '@beliefspace/network';
import type { ReportFile } from '../kit/blocks.js';
import { counted } from '../kit/format.js';
import { html } from '../kit/html.js';
import { type ReportOptions, renderReport, type Section } from '../kit/page.js';
import { armsSection } from './arms.js';
import { centralitySection } from './centrality.js';
import { changeSection } from './change.js';
import { checksSection } from './checks.js';
import { communitiesSection, communityNames, hasKinds } from './communities.js';
import { groupsSection, spaceSection, wavesSection } from './comparisons.js';
import { couplingsSection } from './couplings.js';
import { differencesSection } from './differences.js';
import { upgrade } from './earlier.js';
import { energySection } from './energy.js';
import { graphDrawer } from './graph.js';
import { itemsSection } from './items.js';
import { betweenSection, lagsSection } from './lagged.js';
import { describeMethods } from './methods.js';
import { planningSection } from './planning.js';
import { specificationsSection } from './specifications.js';
import { temperatureSection } from './temperature.js';

function limitsSection({ assumptions, omitted }: NetworkResult): Section {
  const list = (heading: string, items: string[]) =>
    items.length > 0 && html`<h3>${heading}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  const missing = omitted.map(({ analysis, reason }) => `${analysis}: ${reason}`);
  return { title: 'Limits', blocks: [list('What was assumed', assumptions), list('What was not analysed', missing)] };
}

/** The report of a cognitive network: `report.html`, then its figures and tables. It names no person. */
export function networkReport(
  given: NetworkResult,
  { title = 'Cognitive network', source }: ReportOptions = {},
): ReportFile[] {
  const result = upgrade(given);
  const { sample, items, waves, findings } = result;
  const [plain, nodeGroups] = [graphDrawer(result), hasKinds(result) ? undefined : communityNames(result)];
  const draw: typeof plain = (matrix, options) => plain(matrix, { nodeGroups, ...options });
  // One wave's specifications and checks are those of a Gaussian model.
  const gaussian = !result.ising || waves.length > 1;
  return renderReport({
    title,
    source,
    summary: `${counted(sample.people, 'person', 'people')}, ${counted(items.length, 'belief')} and ${counted(waves.length, 'wave')}.`,
    findings,
    sections: [
      couplingsSection(result, draw),
      lagsSection(result, draw),
      betweenSection(result, draw),
      temperatureSection(result),
      armsSection(result),
      changeSection(result),
      energySection(result),
      groupsSection(result, draw),
      wavesSection(result, draw),
      communitiesSection(result),
      centralitySection(result),
      differencesSection(result),
      spaceSection(result),
      planningSection(result),
      ...(gaussian ? [specificationsSection(result, draw), checksSection(result)] : []),
      itemsSection(result),
      limitsSection(result),
    ],
    methods: describeMethods(result),
  });
}
