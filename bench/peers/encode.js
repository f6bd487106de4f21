// node encode.js ENGINE TEXTS_FILE [ONNX_FOLDER]: prints the least processor time, in seconds, that one thread takes to
// encode the texts with all-MiniLM-L6-v2. ONNX Runtime gets the better of two batch sizes, and is not charged for tokenising.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { getEncoder } from '../../dist/node.js';

const [engine, file, folder] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(file, 'utf8'));
const encoder = await getEncoder('english');
const ROUNDS = 3;

async function leastSeconds(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1e6);
  }
  return Math.min(...times);
}

async function onnxSeconds() {
  const { env, InferenceSession, Tensor } = createRequire(join(folder, 'package.json'))(engine);
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(readFileSync(join(folder, 'model.onnx')), { intraOpNumThreads: 1 });
  const { tokenizer, architecture } = encoder.prepared;
  const library = new Tokenizer(JSON.parse(new TextDecoder().decode(tokenizer)), {});
  // Sorted by length, so that a batch has little padding.
  const all = texts
    .map((text) => library.encode(text).ids.slice(0, architecture.maxTokens))
    .sort((a, b) => b.length - a.length);
  function feedsOf(batch) {
    const tensor = (numberFor) => {
      const values = batch.flatMap((ids) => batch[0].map((_, at) => BigInt(numberFor(ids[at]))));
      return new Tensor('int64', BigInt64Array.from(values), [batch.length, batch[0].length]);
    };
    return {
      input_ids: tensor((id) => id ?? 0),
      attention_mask: tensor((id) => id !== undefined),
      token_type_ids: tensor(() => 0),
    };
  }
  const times = [];
  for (const size of [1, 16]) {
    const batches = Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
      feedsOf(all.slice(at * size, (at + 1) * size)),
    );
    times.push(
      await leastSeconds(async () => {
        for (const feeds of batches) await session.run(feeds);
      }),
    );
  }
  return Math.min(...times);
}

console.log(engine === 'bagwise' ? await leastSeconds(() => encoder.vectorsOf(texts)) : await onnxSeconds());
