// From the palette of Okabe and Ito, which stays distinct under the common kinds of colour blindness.
export const BLUE = '#0072b2';
export const RED = '#d55e00';
const GREEN = '#009e73';
const ORANGE = '#e69f00';
export const INK = '#222222';
export const GREY = '#b4b4b4';
export const PALETTE = [BLUE, RED, GREEN, ORANGE, '#cc79a7', '#56b4e9', INK];

export interface Swatch {
  label: string;
  colour: string;
}

/** A colour for each label, in order. Labels beyond the palette are grey. */
export const swatches = (labels: Iterable<string>): Swatch[] =>
  [...new Set(labels)].map((label, i) => ({ label, colour: PALETTE[i] ?? GREY }));

export const colourOf = (legend: readonly Swatch[], label: unknown): string =>
  legend.find((swatch) => swatch.label === label)?.colour ?? (legend.length ? GREY : BLUE);
