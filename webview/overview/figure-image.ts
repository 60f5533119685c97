import { faded } from '../../src/charts/chart-frame';
import { Chart } from '../../src/charts/chart-library';
import { figureConfig, figureHeight, LANE } from '../../src/charts/overview-chart';
import type { Figure } from '../../src/charts/overview-figures';
import { PAPER_PALETTE as palette } from '../../src/charts/palette';

const WIDTH = 760;
const MARGIN = 24;
const PIXEL_RATIO = 2;
const LINE_HEIGHT = 17;
const HEAD_HEIGHT = 70;
const FONT_FAMILY = 'Helvetica, Arial, sans-serif';
const CAPTION_FONT = `11px ${FONT_FAMILY}`;

function wrapped(pen: CanvasRenderingContext2D, paragraph: string): string[] {
  const lines: string[] = [];
  for (const word of paragraph.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length === 0 || pen.measureText(longer).width > WIDTH - 2 * MARGIN) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** A figure on white, with its title, legend and `captions`, as a PNG file in base64. */
export function figureImage(figure: Figure, captions: string[]): string {
  const page = document.createElement('canvas');
  const pen = page.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw the image.');
  pen.font = CAPTION_FONT;
  const lines = [figure.note, ...captions].flatMap((caption) => wrapped(pen, caption));
  const plot = { width: WIDTH - 2 * (MARGIN - LANE.side), height: figureHeight(figure) };
  const captionTop = HEAD_HEIGHT + plot.height + MARGIN;
  page.width = PIXEL_RATIO * WIDTH;
  page.height = PIXEL_RATIO * (captionTop + lines.length * LINE_HEIGHT);
  pen.fillStyle = palette.background;
  pen.fillRect(0, 0, page.width, page.height);
  pen.scale(PIXEL_RATIO, PIXEL_RATIO);

  pen.fillStyle = palette.text;
  pen.font = `bold 16px ${FONT_FAMILY}`;
  pen.fillText(figure.title, MARGIN, 36);
  pen.font = CAPTION_FONT;
  let left = MARGIN;
  for (const { label, colour, opacity } of figure.legend) {
    pen.fillStyle = faded(palette[colour], opacity);
    pen.fillRect(left, 50, 10, 10);
    pen.fillStyle = palette.text;
    pen.fillText(label, left + 14, 59);
    left += 30 + pen.measureText(label).width;
  }

  const config = figureConfig(figure, { palette, fontFamily: FONT_FAMILY });
  const canvas = Object.assign(document.createElement('canvas'), plot);
  const options = { ...config.options, devicePixelRatio: PIXEL_RATIO };
  const chart = new Chart(canvas, { ...config, options });
  pen.drawImage(canvas, MARGIN - LANE.side, HEAD_HEIGHT, plot.width, plot.height);
  chart.destroy();

  pen.fillStyle = palette.muted;
  lines.forEach((line, at) => pen.fillText(line, MARGIN, captionTop + at * LINE_HEIGHT));
  return page.toDataURL('image/png').split(',')[1] ?? '';
}
