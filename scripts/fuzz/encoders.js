// A damaged repository of an encoder must be refused with a BagwiseError, or else give vectors.
import assert from 'node:assert/strict';
import { BagwiseError } from '../../src/base/errors.ts';
import { loadEncoder } from '../../src/encoder/encoder.ts';
import { train } from '../../src/learn/train.ts';
import { prepared, safetensors, tinyEncoder } from '../../test/support/tiny-encoder.ts';
import { mutated, mutatedJson } from './mutate.js';
import { WORDS } from './samples.js';

const REPOSITORIES = [{}, { dtype: 'F16' }, { type: 'mpnet' }, { type: 'xlm-roberta', dtype: 'BF16' }].map(tinyEncoder);
const WEIGHTS = 'model.safetensors';

function damagedWeights(bytes, dice) {
  if (dice.below(3) === 0) return mutated(bytes, dice, WORDS);
  const end = 8 + bytes.readUInt32LE(0);
  const header = bytes.subarray(8, end);
  return safetensors(JSON.parse(Buffer.from(mutatedJson(header, header, dice))), bytes.subarray(end));
}

export function encoderCase(dice) {
  const files = dice.pick(REPOSITORIES);
  const name = dice.pick([WEIGHTS, WEIGHTS, ...Object.keys(files)]);
  const bytes = name === WEIGHTS ? damagedWeights(files[name], dice) : mutatedJson(files[name], files[name], dice);
  async function check() {
    try {
      const encoder = await loadEncoder(await prepared({ ...files, [name]: bytes }));
      const pile = ['good film', 'bad café 免费', ''].map((text) => ({ text }));
      const model = await train(pile, { encoder, labels: ['good', 'bad'], threads: 1 });
      const { confidence } = model.predict('good');
      assert(confidence >= 0 && confidence <= 1, `a probability is ${confidence}`);
      return 'accepted';
    } catch (error) {
      if (error instanceof BagwiseError) return 'refused';
      throw error;
    }
  }
  return { name: name.replace('/', '-'), bytes, check };
}
