import { BagwiseError } from '../base/errors.js';
import { refuseUnknown } from '../base/options.js';
import type { Encoder } from '../encoder/encoder.js';
import type { EncoderName } from '../encoder/name.js';
import { type Analyser, createAnalyser } from '../text/analyser.js';
import type { HeadComponent } from './components/head.js';
import { damaged } from './file/container.js';
import { decodeModel } from './file/model-file.js';
import { Model } from './model.js';
import type { ModelData } from './model-data.js';

/**
 * Opens a model from the bytes of its file. One that was trained with an encoder needs that `encoder`.
 *
 * @example
 * const model = await load(await (await fetch('tickets.bagwise')).arrayBuffer());
 */
export async function load(bytes: Uint8Array | ArrayBuffer, options: { encoder?: Encoder } = {}): Promise<Model> {
  refuseUnknown(options, { encoder: true });
  return openModel(bytes, () => options.encoder);
}

/** @internal `findEncoder` is asked only if the model names an encoder. */
export async function openModel(
  bytes: Uint8Array | ArrayBuffer,
  findEncoder: (name: EncoderName) => Encoder | undefined | Promise<Encoder | undefined>,
): Promise<Model> {
  if (typeof bytes?.byteLength !== 'number') {
    throw new BagwiseError(
      'bad-option',
      "load takes a Uint8Array or an ArrayBuffer. For a path, use loadModel of 'bagwise/node'.",
    );
  }
  let data: ModelData;
  let analyser: Analyser;
  try {
    data = await decodeModel(
      ArrayBuffer.isView(bytes)
        ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
        : new Uint8Array(bytes),
    );
    analyser = await createAnalyser(data.text);
  } catch (error) {
    // The header's settings are checked as a user's would be, but here a bad one is the file's fault.
    throw error instanceof BagwiseError && error.code === 'bad-option'
      ? damaged('it has a setting that is not valid')
      : error;
  }
  const [terms] = data.components;
  const head = data.components.find(({ kind }) => kind === 'head') as HeadComponent | undefined;
  if (head?.header.encoder !== undefined) {
    data = { ...data, components: [terms, head.withEncoder(await findEncoder(head.header.encoder))] };
  }
  return data.final ? new Model(data, analyser) : new (await import('./open-model.js')).OpenModel(data, analyser);
}
