import { Chart } from '../charts/chart-library';
import { plainAnswer, plainMaths } from '../charts/figures';
import { legend } from '../charts/legend';
import { paintSymbol } from '../charts/painters';
import { PAPER_PALETTE as palette, type Colour } from '../charts/palette';
import { panels, type LineKey, type Panel } from '../charts/panels';
import { wholeAxis } from '../charts/step-axis';
import { buildTimeline, type Timeline } from '../charts/timeline';
import { describeUserCut } from '../charts/user-cut';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { formatTokens, headline } from '../exit/headline';
import { excerpt } from '../trace/code-points';
import { escapeXml, SvgPen } from './svg-pen';

const WIDTH = 900;
const MARGIN = 24;
const CONTENT_WIDTH = WIDTH - 2 * MARGIN;
const FONT_FAMILY = 'Helvetica, Arial, sans-serif';
const KEY_LINE_HEIGHT = 18;

interface Key {
  label: string;
  /** Draws the key's sign around the pen's origin. */
  paint: (pen: SvgPen) => void;
}

/** Lays text, keys and charts out from the top down. */
class Sheet {
  readonly pen = new SvgPen();

  constructor() {
    this.pen.translate(MARGIN, MARGIN);
    this.pen.textBaseline = 'middle';
  }

  skip(height: number): void {
    this.pen.translate(0, height);
  }

  paragraph(text: string, size: number, colour: Colour, weight = ''): void {
    const { pen } = this;
    pen.font = `${weight} ${size}px ${FONT_FAMILY}`;
    pen.fillStyle = palette[colour];
    const lines: string[] = [];
    for (const word of text.split(' ')) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length === 0 || pen.measureText(longer).width > CONTENT_WIDTH) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    for (const line of lines) {
      pen.fillText(line, 0, 0.75 * size);
      this.skip(1.5 * size);
    }
  }

  keys(keys: Key[]): void {
    const { pen } = this;
    pen.font = `11px ${FONT_FAMILY}`;
    pen.fillStyle = palette.text;
    let left = 0;
    for (const { label, paint } of keys) {
      const width = 28 + pen.measureText(label).width;
      if (left + width > CONTENT_WIDTH) {
        left = 0;
        this.skip(KEY_LINE_HEIGHT);
      }
      pen.save();
      pen.translate(left + 7, KEY_LINE_HEIGHT / 2);
      pen.fillText(label, 11, 0);
      paint(pen);
      pen.restore();
      left += width;
    }
    if (keys.length > 0) this.skip(KEY_LINE_HEIGHT);
  }

  chart({ config, height }: Panel): void {
    const { pen } = this;
    Object.assign(pen.canvas, { width: CONTENT_WIDTH, height });
    pen.save();
    new Chart(pen.canvas, config).destroy();
    pen.restore();
    this.skip(height);
  }
}

function lineKey({ label, colour, stroke, value }: LineKey): Key {
  const paint = (pen: SvgPen) => {
    pen.strokeStyle = palette[colour];
    pen.lineWidth = stroke === 'strong' ? 2 : 1;
    pen.setLineDash(stroke === 'dashed' ? [4, 3] : []);
    pen.beginPath();
    pen.moveTo(-7, 0);
    pen.lineTo(7, 0);
    pen.stroke();
  };
  return { label: value === undefined ? label : `${label} ${value}`, paint };
}

function drawCharts(sheet: Sheet, timeline: Timeline): void {
  const { steps } = timeline.trace;
  const drawn = panels({
    timeline,
    similarity: steps.map((step) => step.similarity),
    view: wholeAxis(steps.length),
    plotHeight: 120,
    theme: { palette, fontFamily: FONT_FAMILY },
  });
  for (const panel of drawn) {
    sheet.skip(8);
    sheet.keys(panel.keys.map(lineKey));
    if (panel.empty) sheet.paragraph(panel.empty, 11, 'muted');
    sheet.chart(panel);
  }

  const { symbols, swatches } = legend(timeline);
  sheet.skip(8);
  sheet.keys(
    symbols.map((symbol) => ({
      label: symbol.label,
      paint: (pen) => paintSymbol(pen, symbol, { x: 0, y: 0, radius: 6.5 }, palette),
    })),
  );
  sheet.keys(
    swatches.map(({ label, colour, opacity }) => ({
      label,
      paint(pen) {
        pen.fillStyle = palette[colour];
        pen.globalAlpha = opacity;
        pen.fillRect(-5, -5, 10, 10);
      },
    })),
  );
}

function describeTrace(trace: AnnotatedTrace): string {
  const { id, model, answer, verdict, tokens, annotations } = trace;
  const corrected = annotations?.verdict ? ', by your correction' : '';
  const graded = verdict === 'unknown' ? '' : ` (${verdict}${corrected})`;
  return [
    excerpt(id, 80),
    ...(model ? [excerpt(model, 80)] : []),
    answer === null ? 'no final answer' : `answer ${plainAnswer(answer, 40)}${graded}`,
    `${formatTokens(tokens)} tokens`,
  ].join(' · ');
}

/** The viewer's charts of a trace that has steps, as a standalone SVG file. */
export function chartSvg(trace: AnnotatedTrace): string {
  const timeline = buildTimeline(trace, trace.exit.thresholds);
  const words = headline(trace, timeline.exit);
  const title = plainMaths(words.exit);
  const sheet = new Sheet();
  sheet.paragraph(title, 16, 'text', 'bold');
  if (timeline.userCut)
    sheet.paragraph(describeUserCut(trace, timeline.userCut), 13, 'blue', 'bold');
  if (words.firstStated) sheet.paragraph(words.firstStated, 12, 'text');
  sheet.paragraph(describeTrace(trace), 12, 'muted');
  drawCharts(sheet, timeline);
  sheet.skip(6);
  sheet.paragraph(`The horizontal axis counts steps. ${words.method}`, 11, 'muted');
  if (trace.embedder) sheet.paragraph(`Similarity by ${trace.embedder}`, 11, 'muted');

  const height = Math.ceil(sheet.pen.origin.y + MARGIN);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="${FONT_FAMILY}" role="img">
<title>${escapeXml(`${excerpt(trace.id, 80)}: ${title}`)}</title>
<rect width="100%" height="100%" fill="${palette.background}"/>
${sheet.pen.toSvg()}
</svg>
`;
}
