import type { Command } from '../../command.js';
import { updatingCommand } from './updating.js';

export const command: Command = updatingCommand(1, {
  details:
    'The result is the very model that training on all the data would give. It must be open: a Naive Bayes model that is not calibrated.',
  examples: ['learn spam.bagwise --as spam=junk.mbox', 'learn tickets.bagwise today.csv -o newer.bagwise'],
});
