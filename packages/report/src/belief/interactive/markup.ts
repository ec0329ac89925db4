import type { BeliefMap } from '@beliefspace/geometry';
import type { VoteMap } from '@beliefspace/groups';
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
#map-frame>*{grid-column:2}
#map-frame>#map-y{grid-column:1;writing-mode:vertical-rl;rotate:180deg}
#map-top,#map-bottom,#map-sides{margin:3px 0;color:#444;font-size:.8rem;line-height:1.25;overflow-wrap:anywhere}
#map-sides{display:grid;grid-template-columns:1fr 1fr;gap:24px;text-align:left}
#map-right{text-align:right}
#map-shown{display:none}
#map-stage{position:relative;text-align:left}
#map-canvas{display:block;width:100%;height:min(470px,95vw);box-shadow:0 0 0 1px #999;cursor:crosshair}
#map-zoom{display:flex;flex:none;gap:4px}
#map-zoom button{min-width:30px;height:30px;font:inherit}
#map-tip{position:absolute;width:max-content;max-width:min(300px,100%);max-height:200px;overflow:hidden;padding:4px 8px;
border:1px solid #999;background:#fff;pointer-events:none}
#map-panel{max-height:580px;overflow-y:auto;overflow-wrap:anywhere}
#map-panel p,#map-panel h3{margin:0 0 8px;font-size:inherit}
#map-panel ol{margin:0;padding:0;list-style:none}
#map-panel small{display:inline-block;color:#555}
#map-panel button{width:100%;padding:5px 0;border:0;border-top:1px solid #e4e4e4;background:none;color:inherit;
font:inherit;text-align:left;cursor:pointer}
#map-panel button:hover{background:#f0f5f9}
@media screen and (max-width:680px){#map{grid-template-columns:minmax(0,1fr)}}
@media print{
#map{display:block;max-width:130mm;margin:auto;break-inside:avoid}
#map-controls,#map-zoom,#map-panel,#map-tip{display:none}
#map-shown{display:block;margin:0;font-weight:bold}
#map-canvas{height:auto;max-height:110mm;object-fit:contain}
}
`;

function measuredIn(space?: BeliefMap): string {
  if (!space) return 'all dimensions of the vote model';
  const { vectors, explained } = space.compact;
  return vectors.dimensions < space.dimensions
    ? `the first ${vectors.dimensions} principal components, which hold ${percent(explained)} of the variance`
    : 'all dimensions';
}

/** The map that can be zoomed, searched and clicked. */
export function interactiveMap(votes: VoteMap, space?: BeliefMap): Html {
  return html`<style>${new Html(STYLE)}</style><div id="map">
<div id="map-controls"><label>Show<select id="map-view"></select></label><label>Colour<select id="map-colour"></select></label>
<label>Search the statements<input id="map-search" type="search"></label></div><p id="map-shown"></p>
<div id="map-bar"><div id="map-legend"></div>
<div id="map-zoom"><button id="map-in" aria-label="Zoom in">+</button><button id="map-out" aria-label="Zoom out">−</button><button id="map-reset">Reset</button></div></div>
<div id="map-frame"><div id="map-top" dir="auto"></div><div id="map-y"></div><div id="map-stage">
<canvas id="map-canvas" tabindex="0" role="application" aria-label="The map. Arrow keys move it, plus and minus zoom, and Enter chooses the dot nearest its centre."></canvas>
<div id="map-tip" hidden></div></div><div id="map-bottom" dir="auto"></div>
<div id="map-sides"><div id="map-left" dir="auto"></div><div id="map-right" dir="auto"></div></div><div id="map-x"></div></div>
<div id="map-panel" tabindex="0" role="group" aria-label="What is chosen on the map" aria-live="polite">
<p>A dot is a person, or a belief: agreeing or disagreeing with a statement. Click or tap one to read about it.</p>
<p>Pinch, or scroll with Ctrl, to zoom. Drag to move, on a touch screen with two fingers.</p>
<p>By keyboard, the arrows move the map, + and − zoom, and Enter chooses the dot nearest the centre.</p>
<p>A belief’s neighbours are measured in ${measuredIn(space)}, so they can lie apart in this flat picture.</p></div></div>
${jsonScript('map-data', mapData(votes, space))}${jsonScript('map-neighbours', neighbourData(space?.compact.vectors ?? votes.beliefs))}
${script('map')}`;
}
