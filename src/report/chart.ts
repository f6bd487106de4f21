import { type PlotOptions, plot, type ScaleOptions } from '@observablehq/plot';
import { raw } from 'hono/html';
import { parseHTML } from 'linkedom';
import type { Html } from '../web/page.js';

/** An axis of percentages that holds these fractions. It spans at least two points, so that its ticks are round. */
export function percentAxis(label: string, values: readonly number[] = [0, 1]): ScaleOptions {
  const high = Math.min(100, Math.max(2, Math.ceil(100 * Math.max(...values))));
  const low = Math.min(high - 2, Math.floor(100 * Math.min(...values)));
  const domain = [low / 100, high / 100];
  return { label, domain, nice: 5, ticks: 5, tickFormat: '.1~%', grid: true, tickSize: 0, labelArrow: 'none' };
}

function drawn(options: PlotOptions): Element {
  return plot({ document: parseHTML('<!doctype html><html></html>').document, ...options });
}

/** An SVG that is narrow enough to keep its text legible on a phone. It must be given no text of the user's. */
export function chart(name: string, { x, ...options }: PlotOptions): Html {
  const frame = { width: 420, height: 290, marginTop: 30, marginLeft: 46, marginBottom: 42, marginRight: 22 };
  const svg = drawn({ ...frame, ariaLabel: name, className: 'chart', x: { labelAnchor: 'center', ...x }, ...options });
  svg.setAttribute('role', 'img');
  // Plot names each group of marks, which a screen reader has no use for inside one image.
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  return raw(svg.outerHTML);
}

/** Marks without axes, as small as a word, for a legend. */
export function swatch(marks: PlotOptions['marks']): Html {
  const svg = drawn({ width: 44, height: 14, margin: 0, axis: null, className: 'swatch', marks });
  svg.setAttribute('aria-hidden', 'true');
  return raw(svg.outerHTML);
}
