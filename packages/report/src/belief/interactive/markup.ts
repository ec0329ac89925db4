import type { BeliefMap } from '@beliefspace/geometry';
import { percent } from '../../kit/format.js';
import { Html, html, jsonScript, script } from '../../kit/html.js';
import { mapData, neighbourData } from './data.js';

const STYLE = `
#map{display:grid;grid-template-columns:minmax(0,1fr) 270px;gap:8px 16px;font-size:.85rem}
#map-controls{grid-column:1/-1;display:flex;flex-wrap:wrap;gap:8px 12px}
#map-controls label{flex:1 1 200px;min-width:0;color:#555}
#map select,#map input{display:block;width:100%;height:34px;padding:0 6px;font:inherit;font-size:1rem;color:#222}
#map-bar{grid-column:1/-1;display:flex;gap:8px;align-items:center;justify-content:space-between}
#map-legend{display:flex;flex-wrap:wrap;gap:0 14px;overflow-wrap:anywhere}
#map-legend i{display:inline-block;width:11px;height:11px;margin-right:5px;border-radius:2px}
#map-frame{display:grid;grid-template-columns:20px minmax(0,1fr);align-content:start;text-align:center}
#map-y{writing-mode:vertical-rl;rotate:180deg}
#map-x{grid-column:2}
#map-stage{position:relative;text-align:left}
#map-canvas{display:block;width:100%;height:min(470px,95vw);outline:1px solid #999;cursor:crosshair}
#map-zoom{display:flex;flex:none;gap:4px}
#map-zoom button{min-width:30px;height:30px;font:inherit}
#map-tip{position:absolute;width:max-content;max-width:min(300px,100%);max-height:200px;overflow:hidden;padding:4px 8px;
border:1px solid #999;background:#fff;pointer-events:none}
#map-panel{max-height:490px;overflow-y:auto;overflow-wrap:anywhere}
#map-panel p,#map-panel h4{margin:0 0 8px}
#map-panel ol{margin:0;padding:0;list-style:none}
#map-panel small{color:#555;white-space:nowrap}
#map-panel button{width:100%;padding:5px 0;border:0;border-top:1px solid #e4e4e4;background:none;color:inherit;
font:inherit;text-align:left;cursor:pointer}
#map-panel button:hover{background:#f0f5f9}
@media(max-width:680px){#map{grid-template-columns:minmax(0,1fr)}}
`;

/** The map that can be zoomed, searched and clicked. */
export function interactiveMap(map: BeliefMap): Html {
  const { vectors, explained } = map.compact;
  const measured =
    vectors.dimensions < map.counts.dimensions
      ? `the first ${vectors.dimensions} principal components, which hold ${percent(explained)} of the variance`
      : 'all dimensions';
  return html`<style>${new Html(STYLE)}</style><div id="map">
<div id="map-controls"><label>Show<select id="map-view"></select></label><label>Colour<select id="map-colour"></select></label>
<label>Search the statements<input id="map-search" type="search"></label></div>
<div id="map-bar"><div id="map-legend"></div>
<div id="map-zoom"><button id="map-in" aria-label="Zoom in">+</button><button id="map-out" aria-label="Zoom out">−</button><button id="map-reset">Reset</button></div></div>
<div id="map-frame"><div id="map-y"></div><div id="map-stage">
<canvas id="map-canvas" role="img" aria-label="A map of the belief space"></canvas>
<div id="map-tip" hidden></div></div><div id="map-x"></div></div>
<div id="map-panel" aria-live="polite">
<p>A belief is agreeing or disagreeing with a statement. A person stands at the mean of their beliefs.</p>
<p>Point at a dot to read it. Click or tap a belief to list its nearest ones. Scroll or pinch to zoom, and drag to move.</p>
<p>Nearness is measured in ${measured}, so neighbours can lie apart in this flat picture.</p></div></div>
${jsonScript('map-data', mapData(map))}${jsonScript('map-neighbours', neighbourData(vectors))}
${script('map')}`;
}
