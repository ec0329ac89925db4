import { FONT_FAMILY, FONT_SIZE_ADJUST } from './text-width.js';

export const STYLE = `
*{box-sizing:border-box}
body{margin:0;background:#fff;color:#222;font:16px/1.5 system-ui,Arial,sans-serif;overflow-wrap:break-word;
print-color-adjust:exact}
main{max-width:920px;margin:0 auto;padding:32px 16px 64px}
h1{margin:0;font-size:1.9rem;line-height:1.2}
h2{margin:48px 0 8px;padding-top:16px;border-top:1px solid #ddd;font-size:1.35rem}
h3{margin:0 0 6px;font-size:1rem}
a{color:#005a8f}
.summary{margin:6px 0 12px;color:#555}
nav{display:flex;flex-wrap:wrap;gap:2px 16px;font-size:.9rem}
.findings{padding-left:20px}
.findings li{margin:8px 0}
.findings small{display:block;color:#555;font-size:.9rem}
.blocks{display:grid;grid-template-columns:1fr 1fr;gap:28px;margin-top:16px}
.blocks>*{min-width:0;margin:0}
.wide{grid-column:1/-1}
figure{display:grid;grid-row:span 3;grid-template:subgrid/minmax(0,1fr);row-gap:0}
svg[role=img]{display:block;width:100%;height:auto}
.phone{display:none}
figcaption,.caption{margin:6px 0 0;color:#555;font-size:.85rem}
.save{display:inline-block}
.save a{margin-right:6px}
.scroll{overflow-x:auto;background:linear-gradient(90deg,#fff0,#fff 50%) right/48px 100% no-repeat local,
linear-gradient(90deg,#0000,#0003) right/12px 100% no-repeat}
table{min-width:100%;border-collapse:collapse;font-size:.85rem;font-variant-numeric:tabular-nums}
th,td{padding:5px 8px;border-bottom:1px solid #e4e4e4;text-align:left;vertical-align:top}
th{border-bottom:1.5px solid #555;vertical-align:bottom}
th:first-child,td:first-child{padding-left:0}
.number{text-align:right}
td.number,td.text{white-space:nowrap}
td.prose{min-width:14em;overflow-wrap:anywhere}
th.broken{overflow-wrap:anywhere}
td.tally{width:9.5em;min-width:7em}
td.tally i{display:block;height:.55em;margin:.4em 0 .15em}
td.tally small{color:#555;font-size:.9em}
details{margin:4px 0}
@media screen and (max-width:680px){
.blocks{grid-template-columns:minmax(0,440px)}
.phone{display:block}
.laptop{display:none}
table{font-size:.78rem}
th,td{padding:4px 5px}
}
@media print{
nav,.save{display:none}
figure{break-inside:avoid}
h2,h3,summary{break-after:avoid}
html,body{font-size:10pt}
main{padding:0}
h2{margin-top:24px}
.blocks{display:block}
.blocks>*{margin-bottom:20px}
figure{display:block}
figure:not(.wide){display:inline-block;width:49%;padding-right:12px;vertical-align:top}
::details-content{content-visibility:visible}
.scroll{container-type:inline-size;overflow:visible;background:none}
table{font:min(9pt,100cqw/var(--ems))/1.3 ${FONT_FAMILY};font-size-adjust:${FONT_SIZE_ADJUST}}
th,td{padding:.35em .5em}
tr{break-inside:avoid}
.caption{break-before:avoid}
}
`;
