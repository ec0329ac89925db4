import type { NetworkResult } from '@beliefspace/network';
import { DALEGE, LEE } from '../citations.js';
import type { ReportFile } from '../kit/blocks.js';
import { counted, fixed, percent } from '../kit/format.js';
import { html } from '../kit/html.js';
import { type ReportOptions, renderReport, type Section } from '../kit/page.js';
import { centralitySection } from './centrality.js';
import { changeSection } from './change.js';
import { checksSection } from './checks.js';
import { groupsSection, spaceSection } from './comparisons.js';
import { couplingsSection } from './couplings.js';
import { energySection } from './energy.js';
import { graphDrawer } from './graph.js';
import { itemsSection } from './items.js';
import { AS_PUBLISHED } from './names.js';
import { specificationsSection } from './specifications.js';
import { temperatureSection } from './temperature.js';

function limitsSection({ assumptions, omitted }: NetworkResult): Section {
  const list = (heading: string, items: string[]) =>
    items.length > 0 && html`<h3>${heading}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  const missing = omitted.map(({ analysis, reason }) => `${analysis}: ${reason}`);
  return { title: 'Limits', blocks: [list('What was assumed', assumptions), list('What was not analysed', missing)] };
}

function methods({ settings, sample, waves, resampling }: NetworkResult): string[] {
  const panel = waves.length > 1;
  const missing =
    settings.missing === 'fiml'
      ? `Missing answers (${percent(sample.missingShare, 1)}) are handled by full-information maximum likelihood.`
      : 'People with a missing answer are dropped.';
  const inference = resampling
    ? `Intervals and tests come from ${counted(resampling.resamples, 'resample')} of the people, of which ` +
      `${fixed(resampling.failed, 0)} could not be fitted and are left out.`
    : 'This run did not resample, so it has no intervals and its estimates are untested.';
  return [
    'Following Dalege and van der Does (2022), answers are scaled to run from −1 to 1 and modelled as a Gaussian ' +
      `graphical model, Σ = Δ(I − Ω)⁻¹Δ${panel ? ', after removing the effects of person and wave' : ''}. The couplings ` +
      'Ω are partial correlations, and temperature is the mean of Δ. A person’s energy is minus the sum, over pairs ' +
      `of beliefs, of the coupling times the two answers. Edges are pruned at α = ${settings.alpha}. ${missing} ` +
      `${fixed(sample.people, 0)} of ${counted(sample.read, 'person', 'people')} are analysed, and ${fixed(sample.complete, 0)} gave every answer.`,
    inference +
      (panel
        ? ` Whatever is marked ${AS_PUBLISHED} is computed as published, for comparison. That method reports effects ` +
          'in data that has none, so the findings on temperature and change do not rest on it. Total spread is the ' +
          'temperature of answers centred by wave and arm, which keep the differences between people.'
        : ''),
  ];
}

/** The report of a cognitive network: `report.html`, then its figures and tables. It names no person. */
export function networkReport(
  result: NetworkResult,
  { title = 'Cognitive network', source }: ReportOptions = {},
): ReportFile[] {
  const { sample, items, waves, findings, settings, spaceComparison } = result;
  const draw = graphDrawer(result);
  return renderReport({
    title,
    source,
    summary: `${counted(sample.people, 'person', 'people')}, ${counted(items.length, 'belief')} and ${counted(waves.length, 'wave')}.`,
    findings,
    sections: [
      couplingsSection(result, draw),
      temperatureSection(result),
      changeSection(result),
      energySection(result),
      centralitySection(result),
      groupsSection(result, draw),
      spaceSection(result),
      specificationsSection(result),
      checksSection(result),
      itemsSection(result),
      limitsSection(result),
    ],
    methods: { paragraphs: methods(result), settings, citations: spaceComparison ? [DALEGE, LEE] : [DALEGE] },
  });
}
