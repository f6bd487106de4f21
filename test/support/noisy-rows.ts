import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { train } from '../../src/index.js';

/** Eight words a row. Each is one of its label's own with the chance `signal`, and otherwise anyone's. */
export function noisyRows(count, { signal, seed = 1, labelOf = (at) => 'abc'[at % 3] }) {
  const generator = mersenne(seed);
  const below = (end) => uniformInt(generator, 0, end - 1);
  return Array.from({ length: count }, (_, at) => {
    const word = () => (below(100) < 100 * signal ? labelOf(at) : 'abc'[below(3)]) + below(60);
    return { text: Array.from({ length: 8 }, word).join(' '), label: labelOf(at) };
  });
}

export async function trainAndListen(rows, options) {
  const said = [];
  const model = await train(rows, { ...options, onNote: ({ message }) => said.push(message) });
  return { model, said: said.join('\n') };
}
