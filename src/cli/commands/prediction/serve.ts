import { pickOptions } from '../../../base/options.js';
import { SERVER_OPTIONS } from '../../../server/options.js';
import type { Command } from '../../command.js';
import { MODEL_OPTIONS } from '../../model-input.js';
import { print, terminalControls } from '../../print/terminal.js';

export const command: Command = {
  arguments: '<model>',
  details:
    'POST /predict takes {"text"}, {"texts"} or {"mail"}, and POST /explain gives reasons. GET /model describes the ' +
    'model, GET /metrics is for Prometheus, and GET / is a page to try it. ' +
    'When the model file is replaced, the new one is served.',
  options: { Server: SERVER_OPTIONS, Model: MODEL_OPTIONS },
  examples: ['serve tickets.bagwise', 'serve tickets.bagwise --port 3000 --cors https://app.example.com'],
  async run([path], flags) {
    const { serve } = await import('../../../server/server.js');
    const { url, close } = await serve(
      path,
      pickOptions({ ...SERVER_OPTIONS, ...MODEL_OPTIONS }, flags),
      terminalControls,
    );
    await new Promise((stop) => {
      process.once('SIGTERM', stop).once('SIGINT', stop);
      print(`Listening on ${url}`);
    });
    await close();
  },
};
