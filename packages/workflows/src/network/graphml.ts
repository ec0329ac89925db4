import type { NetworkResult } from '@beliefspace/network';

/** XML 1.0 cannot hold control characters, even as references. */
const escapeXml = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const dataOf = (values: Record<string, string | number | null>): string =>
  Object.entries(values)
    .map(([key, value]) => (value === null ? '' : `<data key="${key}">${escapeXml(String(value))}</data>`))
    .join('');

/** The network for Gephi, Cytoscape or igraph. Their layouts want positive weights, so the sign is in `coupling`. */
export function toGraphml({
  scales,
  communities,
  predictability,
  network: { edges, centrality },
}: NetworkResult): string {
  const keys = [
    ['label', 'node', 'string'],
    ['kind', 'node', 'string'],
    ['community', 'node', 'int'],
    ['predictability', 'node', 'double'],
    ['strength', 'node', 'double'],
    ['expectedInfluence', 'node', 'double'],
    ['weight', 'edge', 'double'],
    ['coupling', 'edge', 'double'],
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys.map(([id, owner, type]) => `<key id="${id}" for="${owner}" attr.name="${id}" attr.type="${type}"/>`),
    '<graph edgedefault="undirected">',
    ...scales.map(({ name, kind }, i) => {
      const data = dataOf({
        label: name,
        kind,
        community: communities[i],
        predictability: predictability[i],
        strength: centrality.strength[i],
        expectedInfluence: centrality.expectedInfluence[i],
      });
      return `<node id="n${i}">${data}</node>`;
    }),
    ...edges
      .filter(({ coupling }) => coupling !== 0)
      .map(
        ({ from, to, coupling }) =>
          `<edge source="n${from}" target="n${to}">${dataOf({ weight: Math.abs(coupling), coupling })}</edge>`,
      ),
    '</graph>',
    '</graphml>\n',
  ].join('\n');
}
