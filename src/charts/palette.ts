/** For a chart saved as an image. The viewer reads the same names from the editor's theme. */
export const PAPER_PALETTE = {
  background: '#ffffff',
  text: '#1f1f1f',
  muted: '#616161',
  grid: '#e5e5e5',
  blue: '#0063d3',
  purple: '#8a4fbf',
  green: '#2b7a2e',
  red: '#cd3131',
  yellow: '#a87700',
};

export type Colour = keyof typeof PAPER_PALETTE;

export type Palette = Record<Colour, string>;

export interface ChartTheme {
  palette: Palette;
  fontFamily: string;
}
