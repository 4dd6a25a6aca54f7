// Changing tiers, saying what stood in the way, and reviewing what is pending.

/** @typedef {{capability: Capability, refused: number[], rule: Rule, granted: number | undefined}} Refusal */

const MOST_REFUSALS_SHOWN = 3;
const review = /** @type {HTMLDialogElement} */ (byId('review'));

/** The commands as they were last copied. */
let copied = '';

/** @param {Refusal[]} alike */
function describeRefusals(alike) {
  const { capability, refused, rule, granted } = alike[0];
  const tiers = refused.map(tierName).reduce((first, second) => say('%1 or %2', first, second));
  const claim =
    alike.length > 1
      ? say('%1 capabilities cannot be %2', alike.length, tiers)
      : say('%1 cannot be %2', capability.id, tiers);
  const reason = say(
    rule.place ? '%1: that would be overridden by %2.' : '%1: %2.',
    claim,
    describeRule(rule, capability),
  );
  return granted === undefined ? reason : `${reason} ${say('Made %1 instead.', tierName(granted))}`;
}

/** @param {Refusal[]} refusals */
function showRefusals(refusals) {
  if (!refusals.length) return clearNotice();
  const alike = groupBy(refusals, ({ refused, rule, granted }) => `${refused} ${granted} ${JSON.stringify(rule)}`);
  const lines = [...alike.values()].slice(0, MOST_REFUSALS_SHOWN).map(describeRefusals);
  if (alike.size > lines.length) lines.push(say('Other rules in the way: %1.', alike.size - lines.length));
  const paragraphs = lines.map((line) => el('p', line));
  fill(byId('notice'), {}, [
    el('div', paragraphs),
    button('plain', '×', { id: 'dismiss', 'aria-label': say('Dismiss') }, clearNotice),
  ]);
}

const clearNotice = () => byId('notice').replaceChildren();

/**
 * Gives each capability the first of `tiers` that no stronger rule would override.
 * @param {Capability[]} capabilities @param {number[]} tiers
 */
function move(capabilities, tiers) {
  const refusals = [];
  const batch = [];
  for (const capability of capabilities) {
    const obstacles = tiers.map((tier) => obstacleTo(capability, tier));
    const [rule] = obstacles;
    const granted = tiers.find((_, at) => !obstacles[at]);
    if (rule)
      refusals.push({ capability, rule, granted, refused: tiers.filter((_, at) => obstacles[at] === rule) });
    if (granted === undefined || granted === tierOf(capability)) continue;
    batch.push({ view: state.view, capability, tier: granted });
  }
  showRefusals(refusals);
  wish(batch);
}

/** @param {Capability[]} capabilities @param {number} tier The one that they have. */
function cycle(capabilities, tier) {
  const following = [1, 2].map((step) => TIERS[(TIERS.indexOf(tier) + step) % TIERS.length]);
  move(capabilities, following);
}

/** Where the browser withholds the clipboard, the commands are shown selected instead. */
async function copyCommands() {
  const commands = pendingCommands();
  try {
    await navigator.clipboard.writeText(commands);
    copied = commands;
    draw();
  } catch {
    openReview();
    draw();
    getSelection()?.selectAllChildren(byId('commands'));
  }
}

/** @param {string} id */
const drawCopyButton = (id) =>
  button('primary', say(copied === pendingCommands() ? 'Copied' : 'Copy commands'), { id }, copyCommands);

function openReview() {
  if (!review.open) review.showModal();
}

/** @param {Change} change */
function drawChange({ view, capability, from, to }) {
  const attributes = { id: `undo-${view}-${capability.index}`, 'aria-label': say('Undo %1', capability.id) };
  return el('div.change', [
    el('span.name', capability.id),
    view > 0 && el('span.badge', data.views[view].profile),
    el('span.move', [dot(from), tierName(from), el('span.arrow', '→'), dot(to), tierName(to)]),
    button('plain', say('Undo'), attributes, () => wish([{ view, capability, tier: undefined }])),
  ]);
}

/** @param {Change[]} changes */
function drawReview(changes) {
  // The reader may copy these by hand, so nothing in them is spelled out.
  const commands = el('pre', new Text(pendingCommands()), { id: 'commands', tabindex: 0 });
  fill(review, {}, [
    el('h2', say('Pending changes'), { id: 'review-title' }),
    el('div.group', paged('changes', changes, drawChange), { id: 'changes' }),
    el('p.aside', say('Run these in the folder where cdpc menu ran, then make the page again.')),
    commands,
    el('div.actions', [
      button('plain', say('Discard all'), { id: 'discard' }, discardAll),
      button('plain', say('Close'), { id: 'close' }, () => review.close()),
      drawCopyButton('copy-reviewed'),
    ]),
  ]);
  if (!review.contains(document.activeElement)) byId('copy-reviewed').focus();
}

function drawPending() {
  const changes = pendingChanges();
  const any = changes.length > 0;
  const count = ['No pending changes', '1 pending change'][changes.length] ?? '%1 pending changes';
  const total = el('span.size', size(requestUnder(tierOf).bytes), { title: say('In each request') });
  const content = [
    el('span', [el('b', say(count, changes.length)), total]),
    button('plain', say('Undo'), { id: 'undo', 'aria-keyshortcuts': 'Control+Z' }, undo),
    any && button('plain', say('Review'), { id: 'open-review' }, openReview),
    any && drawCopyButton('copy'),
  ];
  fill(byId('pending'), {}, undoSteps.length ? content : []);
  if (!any) review.close();
  if (review.open) drawReview(changes);
}
