import { existsSync } from 'node:fs';
import { text } from '../../../base/kinds.js';
import { printable } from '../../../base/printable.js';
import { displayName } from '../../../encoder/name.js';
import { SIGNATURE } from '../../../encoder/prepared-file.js';
import { findEncoder } from '../../../node/encoders/find.js';
import { startingWith } from '../../../node/store/output-kinds.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { FORCE_OPTION, outputFile } from '../../output.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';

const ENCODER_FILE = startingWith('an encoder', SIGNATURE);

export const command: Command = {
  arguments: '<name>',
  details: "NAME is english, english-large, multilingual, a hub's owner/name[@revision], a folder or a prepared file.",
  options: {
    Output: {
      output: {
        kind: text,
        short: 'o',
        argument: 'file',
        help: 'write it as one prepared file, for a browser, a container or a cluster',
      },
      ...FORCE_OPTION,
      ...JSON_OPTION,
    },
  },
  examples: ['encoder english', 'encoder multilingual -o multilingual.encoder'],
  async run([name], flags) {
    const path = flags.output as string | undefined;
    const output = path === undefined ? undefined : outputFile(path, ENCODER_FILE, [name].filter(existsSync), flags);
    const encoder = await findEncoder(name, terminalControls);
    const { bytes, architecture } = encoder.prepared;
    await output?.write(bytes, { holdsText: false });
    const { layers, maxTokens } = architecture;
    const { dimensions } = encoder;
    if (flags.json) return printJson({ ...encoder.name, dimensions, layers, maxTokens, bytes: bytes.length, path });
    print(
      `${displayName(encoder.name)}: ${layers} layers, ${dimensions} dimensions, up to ${maxTokens} tokens a text.`,
    );
    if (path !== undefined) print(`Saved ${printable(path)} (${(bytes.length / 1e6).toFixed(1)} MB).`);
  },
};
