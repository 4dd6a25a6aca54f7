// Capabilities as rows, in groups that fold.

/** @typedef {{key: string, name: string, members: Capability[]}} Group */

/** Groups start unfolded until about this many rows are showing. */
const ROWS_UNFOLDED = 60;

/** @param {Capability} capability */
function drawOpener(capability) {
  const { index, id, name, kind, summary, descriptor, effect, bytes } = capability;
  const cells = [
    el('span.name', kind === 'descriptor' ? id : name),
    tierOf(capability) !== builtTier(capability) && el('span.badge.changed', say('changed')),
    descriptor && el('span.badge', 'CDP'),
    el('span.summary', summary || descriptor?.capability.identity.name),
    effect && el(`span.effect.${effect.level}`, say(effect.level)),
    el('span.size', bytes ? size(bytes) : '–'),
  ];
  const attributes = { id: `row-${index}`, 'aria-expanded': state.opened.has(capability) };
  return button('opener', cells, attributes, () => toggle(state.opened, capability));
}

/** @param {Capability} capability */
function drawRow(capability) {
  const { index, id, kind } = capability;
  const tier = tierOf(capability);
  const label = say('%1: %2. Change the tier', id, tierName(tier));
  const attributes = { id: `dot-${index}`, 'aria-label': label, title: label, 'aria-disabled': kind === 'meta' };
  const cycler = button('cycle', dot(tier), attributes, () => cycle([capability], tier));
  const content = [
    el('div.line', [cycler, drawOpener(capability)]),
    state.opened.has(capability) && drawDetail(capability),
  ];
  return el('div.row', content, { 'data-id': id, 'data-tier': TIER_NAMES[tier] });
}

/** @param {Group} group @param {number} tier */
function drawCount({ key, members }, tier) {
  const counted = members.filter((member) => tierOf(member) === tier);
  const label = say('%1 %2. Move them to the next tier', counted.length, tierName(tier));
  const attributes = {
    id: `count-${tier}-${key}`,
    'aria-label': label,
    title: label,
    'aria-disabled': !counted.length,
  };
  return button('count', [dot(tier), numeral(counted.length)], attributes, () => cycle(counted, tier));
}

/** @param {Group} group @param {boolean} unfolded @param {Set<Capability>} sent */
function drawGroup(group, unfolded, sent) {
  const { key, name, members } = group;
  const flip = () => state.unfolded.set(key, !unfolded);
  const counts = members[0].kind !== 'meta' && TIERS.map((tier) => drawCount(group, tier));
  const heading = el('div.line.heading', [
    button('folder', el('span.name', name), { id: `group-${key}`, 'aria-expanded': unfolded }, flip),
    el('span.counts', counts),
    el('span.size', size(bytesOf(members.filter((member) => sent.has(member))))),
  ]);
  return el('section.group', [heading, ...(unfolded ? paged(key, members, drawRow) : [])], { 'data-group': name });
}

/**
 * @param {Capability[]} capabilities
 * @param {(capability: Capability) => string} keyOf Tells groups apart, in any language.
 * @param {(capability: Capability) => string} nameOf
 */
function drawGroups(capabilities, keyOf, nameOf) {
  const sent = new Set(requestUnder(tierOf).members);
  const groups = [...groupBy(capabilities, keyOf)].map(([key, members]) => ({
    key: `${state.tab}-${encodeURIComponent(key)}`,
    name: nameOf(members[0]),
    members,
  }));
  let rows = 0;
  return paged(state.tab, groups, (group) => {
    const unfolded = state.unfolded.get(group.key) ?? rows < ROWS_UNFOLDED;
    rows += group.members.length;
    return drawGroup(group, unfolded, sent);
  });
}
