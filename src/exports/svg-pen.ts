import { Color } from '@kurkle/color';
import { escapeUTF8 } from 'entities';
import type { Pen } from '../charts/pen';
import { englishLength } from '../trace/unspaced';

/** Control characters and lone surrogates make an XML file unreadable, even when escaped. */
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
/** No font is at hand, so a text's width is estimated, on the generous side. */
const LETTER_WIDTH_IN_EMS = 0.56;
const ANCHORS: Record<string, string> = { center: 'middle', right: 'end', end: 'end' };
/** From a canvas's baseline to the alphabetic one, in ems; not all SVG readers can shift it. */
const BASELINE_SHIFTS: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

export function escapeXml(text: string): string {
  return escapeUTF8(text.replace(NOT_IN_XML, '\uFFFD'));
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

class PenState {
  fillStyle = '#000';
  strokeStyle = '#000';
  globalAlpha = 1;
  lineWidth = 1;
  lineJoin = 'miter';
  font = '10px sans-serif';
  textAlign = 'start';
  textBaseline = 'alphabetic';
  dashes: number[] = [];
  origin = { x: 0, y: 0 };
  angle = 0;
  openClips = 0;
}

/** Records as SVG the part of a canvas's 2D context that Chart.js uses for these charts. */
export class SvgPen extends PenState implements Pen {
  readonly #elements: string[] = [];
  readonly #saved: PenState[] = [];
  #path = '';
  /** Chart.js reads its size from here, and asks it for this pen. */
  readonly canvas = { width: 0, height: 0, getContext: () => this };

  toSvg(): string {
    return this.#elements.join('\n');
  }

  save(): void {
    this.#saved.push({ ...this });
  }

  restore(): void {
    const saved = this.#saved.pop();
    if (!saved) return;
    for (; this.openClips > saved.openClips; this.openClips--) this.#elements.push('</g>');
    Object.assign(this, saved);
  }

  translate(x: number, y: number): void {
    this.origin = this.#onPage(x, y);
  }

  // Chart.js calls these to set up and wipe a bitmap, which a recording does not have.
  setTransform(): void {}
  resetTransform(): void {}
  clearRect(): void {}

  rotate(angle: number): void {
    this.angle += angle;
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes;
  }

  beginPath(): void {
    this.#path = '';
  }

  moveTo(x: number, y: number): void {
    this.#path += `M${this.#point(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    this.#path += `${this.#path ? 'L' : 'M'}${this.#point(x, y)}`;
  }

  /** The charts have only dots, and square corners that Chart.js draws as arcs of no radius. */
  arc(x: number, y: number, radius: number): void {
    this.lineTo(x + radius, y);
    if (radius === 0) return;
    const half = `a${radius} ${radius} 0 0 1`;
    this.#path += `${half} ${-2 * radius} 0${half} ${2 * radius} 0`;
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  closePath(): void {
    if (this.#path) this.#path += 'Z';
  }

  clip(): void {
    const id = `clip${this.#elements.length}`;
    this.#elements.push(
      `<clipPath id="${id}"><path d="${this.#path}"/></clipPath><g clip-path="url(#${id})">`,
    );
    this.openClips++;
  }

  fill(): void {
    if (this.#path) this.#elements.push(`<path d="${this.#path}" ${this.#paint('fill')}/>`);
  }

  stroke(): void {
    if (!this.#path) return;
    const dashes = this.dashes.length ? ` stroke-dasharray="${this.dashes.join(' ')}"` : '';
    this.#elements.push(
      `<path d="${this.#path}" fill="none" ${this.#paint('stroke')} ` +
        `stroke-width="${this.lineWidth}" stroke-linejoin="${this.lineJoin}"${dashes}/>`,
    );
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  fillText(text: string, x: number, y: number): void {
    const size = this.#fontSize();
    const at = this.#onPage(x, y + size * (BASELINE_SHIFTS[this.textBaseline] ?? 0));
    const weight = this.font.includes('bold') ? ' font-weight="bold"' : '';
    this.#elements.push(
      `<text x="${round(at.x)}" y="${round(at.y)}" font-size="${size}"${weight} ` +
        `text-anchor="${ANCHORS[this.textAlign] ?? 'start'}" ${this.#paint('fill')}>` +
        `${escapeXml(String(text))}</text>`,
    );
  }

  measureText(text: string): { width: number } {
    return { width: englishLength(String(text)) * LETTER_WIDTH_IN_EMS * this.#fontSize() };
  }

  #fontSize(): number {
    return Number(/(\d{1,3})px/.exec(this.font)?.[1] ?? 10);
  }

  #point(x: number, y: number): string {
    const point = this.#onPage(x, y);
    return `${round(point.x)} ${round(point.y)}`;
  }

  #onPage(x: number, y: number): { x: number; y: number } {
    const [sin, cos] = [Math.sin(this.angle), Math.cos(this.angle)];
    return { x: this.origin.x + x * cos - y * sin, y: this.origin.y + x * sin + y * cos };
  }

  /** SVG 1.1, which drawing programs read, has no `rgba()`. */
  #paint(kind: 'fill' | 'stroke'): string {
    const colour = new Color(kind === 'fill' ? this.fillStyle : this.strokeStyle);
    const opacity = round((colour.rgb?.a ?? 1) * this.globalAlpha);
    const paint = `${kind}="${colour.alpha(1).hexString()}"`;
    return opacity < 1 ? `${paint} ${kind}-opacity="${opacity}"` : paint;
  }
}
