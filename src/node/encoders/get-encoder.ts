import { CONTROLS, type Controls } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { refuseUnknown } from '../../base/options.js';
import type { Encoder } from '../../encoder/encoder.js';

/**
 * Gets a pretrained encoder: `english`, `english-large`, `multilingual`, a hub's `owner/name[@revision]`, a folder, or
 * a prepared file. One from the hub is downloaded once, into Hugging Face's usual cache.
 *
 * @example
 * const model = await train(read('tickets.csv'), { encoder: await getEncoder('english') });
 */
export async function getEncoder(name: string, controls: Controls = {}): Promise<Encoder> {
  refuseUnknown(controls, CONTROLS);
  if (typeof name !== 'string') throw new BagwiseError('bad-option', "getEncoder takes a name, such as 'english'.");
  return (await import('./find.js')).findEncoder(name, controls);
}
