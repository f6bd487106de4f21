// The estimate against the number of labels, with its interval as a band.
import { grouped } from '../../base/phrases.js';
import type { EstimatePoint } from '../protocol.js';
import { wholePercent } from './words.js';

const [WIDTH, HEIGHT] = [320, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, WIDTH - 6, 8, HEIGHT - 22];

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** `curve` has two points or more. */
export function curveOf(curve: readonly EstimatePoint[]): SVGElement {
  const [first, last] = [curve[0], curve[curve.length - 1]];
  const x = (labelled: number): number =>
    LEFT + ((RIGHT - LEFT) * (labelled - first.labelled)) / (last.labelled - first.labelled);
  const y = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;
  const along = (shareOf: (point: EstimatePoint) => number): string[] =>
    curve.map((point) => `${x(point.labelled)},${y(shareOf(point))}`);
  const band = [...along(({ interval }) => interval[1]), ...along(({ interval }) => interval[0]).reverse()];
  const [from, to] = [first, last].map((end) => `${wholePercent(end.accuracy)} at ${grouped(end.labelled)} labels`);
  return shape(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': `The estimate went from ${from} to ${to}.` },
    ...[0, 0.5, 1].flatMap((share) => [
      shape('line', { x1: LEFT, x2: RIGHT, y1: y(share), y2: y(share) }),
      shape('text', { x: LEFT - 6, y: y(share) + 4, 'text-anchor': 'end' }, wholePercent(share)),
    ]),
    shape('polygon', { points: band.join(' ') }),
    shape('polyline', { points: along(({ accuracy }) => accuracy).join(' ') }),
    shape('circle', { cx: RIGHT, cy: y(last.accuracy), r: 3.5 }),
    shape('text', { x: LEFT, y: HEIGHT - 4 }, grouped(first.labelled)),
    shape('text', { x: RIGHT, y: HEIGHT - 4, 'text-anchor': 'end' }, `${grouped(last.labelled)} labels`),
  );
}
