import { text } from '../base/kinds.js';
import type { Declarations } from '../base/options.js';
import type { Model } from '../model/model.js';
import { loadModel } from '../node/store/model-files.js';
import type { Flags } from './command.js';
import { terminalControls } from './print/terminal.js';

/** For every command that takes a model. */
export const MODEL_OPTIONS = {
  encoder: { kind: text, argument: 'path', help: "where the model's encoder is: a folder or a prepared file" },
} as const satisfies Declarations;

export function modelAt(path: string, flags: Flags): Promise<Model> {
  return loadModel(path, { encoder: flags.encoder as string | undefined, ...terminalControls });
}
