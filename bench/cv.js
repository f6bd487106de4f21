// Ten-fold cross-validation of Naive Bayes on the IMDB reviews, against scikit-learn on all cores, and of `auto` against one training.
import { scratch } from './support/cache.js';
import { corpus, imdb } from './support/inputs.js';
import { bagwise, measure } from './support/measure.js';
import { scikit } from './support/peers.js';
import { atLeast, atMost, heading, targets, times, timings } from './support/tables.js';

heading('Ten-fold cross-validation');
const own = measure(bagwise('cv', imdb('jsonl'), '--method', 'multinomial', '--folds', '10'));
const peer = measure(scikit('cv', imdb('jsonl')));
timings({ '`cv --method multinomial`': own, 'scikit-learn, `cross_val_score`': peer });
targets(atLeast("Speed against scikit-learn's", peer.seconds / own.seconds, 10, times));

heading('`cv` with no flags, on clinc');
const clinc = corpus('wide/clinc.train.jsonl');
const [once, tenfold] = [bagwise('train', clinc, '-o', scratch('clinc.bagwise')), bagwise('cv', clinc)].map((command) =>
  measure(command, 1),
);
timings({ '`train`': once, '`cv`': tenfold });
targets(atMost("Time against `train`'s", tenfold.seconds / once.seconds, 6, times));
