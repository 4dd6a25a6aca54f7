// The filters, and the tabs that show what passes them.

/** @type {string[]} */
const searchTexts = [];

/** @param {string} text */
const fold = (text) => text.normalize('NFKC').toLowerCase();

/** @param {string} text Folded. */
const hasTerms = (text) => state.terms.every((term) => text.includes(term));

/** @param {Capability} capability */
function searchText({ index, id, name, group, description, effect, descriptor }) {
  const { id: declared, identity, output } = descriptor?.capability ?? {};
  searchTexts[index] ??= fold(
    [id, name, group, description, effect?.level, declared, identity?.name, output?.semantic_tags].join('\n'),
  );
  return searchTexts[index];
}

function applyFilters() {
  state.matches = data.capabilities.filter(
    (capability) =>
      (!state.tiers.size || state.tiers.has(tierOf(capability))) &&
      (!state.terms.length || hasTerms(searchText(capability))),
  );
  state.lengths.clear();
  state.unfolded.clear();
}

/** @param {Capability[]} tools */
function drawTools(tools) {
  /** @param {Capability} tool */
  const rank = ({ kind, group }) => (group === 'built-in' ? 0 : kind === 'meta' ? 1 : 2);
  return drawGroups(
    [...tools].sort((a, b) => rank(a) - rank(b)),
    ({ group }) => group,
    groupName,
  );
}

/** @param {Capability[]} capabilities */
function drawDescriptors(capabilities) {
  return [
    drawRoutes(capabilities),
    ...drawGroups(
      capabilities,
      ({ kind }) => kind,
      ({ kind }) => say(kind === 'tool' ? 'Bound to tools' : 'Not bound'),
    ),
  ];
}

/** @param {Capability} capability */
function drawEntry({ id, kind, group, summary, whenToUse }) {
  const source = kind === 'tool' ? `${say(kind)} · ${group}` : say(kind);
  const content = [
    el('div.caption', [el('span.name', id), el('span.remark', source)]),
    summary && el('p', summary),
    whenToUse && el('p', `${say('When to use')}: ${whenToUse}`),
  ];
  return el('div.entry', content, { 'data-id': id });
}

/** @param {Capability[]} capabilities */
function drawCatalogue(capabilities) {
  const remark = say(
    'The model finds these with meta_search or in the catalogue file. They add nothing to a request.',
  );
  return [el('p.aside', remark), el('section.group', paged('catalogue', capabilities, drawEntry))];
}

/** @param {Note} note */
const placeOf = ({ file, line }) => (line ? `${file}:${line}` : file);

/** @param {Warning} warning */
function drawWarning(warning) {
  return el('div.entry.warning', [
    el('div.caption', [el('span.name', placeOf(warning)), el('span.badge', warning.name)]),
    el('p.message', warning.message),
    ...warning.notes.map((note) => el('p', [note.file && el('code', `${placeOf(note)}: `), note.message])),
  ]);
}

/** @typedef {{name: string, empty: string, count: () => number, draw: () => Child[]}} Tab */

/**
 * @param {string} name @param {string} empty
 * @param {(capability: Capability) => unknown} belongs
 * @param {(members: Capability[]) => Child[]} drawMembers
 * @returns {Tab}
 */
const capabilityTab = (name, empty, belongs, drawMembers) => ({
  name,
  empty,
  count: () => state.matches.filter((one) => one.kind !== 'meta' && belongs(one)).length,
  draw() {
    const members = state.matches.filter(belongs);
    return members.length && ownCapabilities.length ? drawMembers(members) : [];
  },
});

const matchingWarnings = () =>
  data.report.diagnostics.filter((warning) =>
    hasTerms(fold([placeOf(warning), warning.name, warning.message].join('\n'))),
  );

/** @type {Tab[]} */
const TABS = [
  capabilityTab('Tools', 'This build has no tools.', ({ kind }) => kind === 'tool' || kind === 'meta', drawTools),
  capabilityTab(
    'Skills',
    'This build has no skills.',
    ({ kind }) => kind === 'skill',
    (skills) => drawGroups(skills, ({ group }) => group, groupName),
  ),
  capabilityTab('Descriptors', 'This build has no descriptors.', ({ descriptor }) => descriptor, drawDescriptors),
  capabilityTab(
    'Catalogue',
    'Nothing is on demand.',
    (one) => one.kind !== 'descriptor' && tierOf(one) === ON_DEMAND,
    drawCatalogue,
  ),
  {
    name: 'Warnings',
    empty: 'This build has no warnings.',
    count: () => matchingWarnings().length,
    draw() {
      const warnings = paged('warnings', matchingWarnings(), drawWarning);
      return warnings.length ? [el('section.group', warnings)] : [];
    },
  },
];

/** @param {number} tier */
function drawTierFilter(tier) {
  const count = ownCapabilities.filter((capability) => tierOf(capability) === tier).length;
  const attributes = { id: `only-${TIER_NAMES[tier]}`, 'aria-pressed': state.tiers.has(tier) };
  return button('chip', [dot(tier), el('b', numeral(count)), tierName(tier)], attributes, () => {
    toggle(state.tiers, tier);
    applyFilters();
  });
}

/** @param {Tab} tab */
function drawTab({ name, count }) {
  const attributes = {
    id: `tab-${name}`,
    role: 'tab',
    'aria-selected': name === state.tab,
    'aria-controls': 'panel',
  };
  return button('tab', [say(name), el('span.size', numeral(count()))], attributes, () => (state.tab = name));
}

function drawTabs() {
  const tab = TABS.find(({ name }) => name === state.tab) ?? TABS[0];
  const content = tab.draw();
  const filtered = state.terms.length > 0 || state.tiers.size > 0;
  if (!content.length) content.push(el('p.empty', say(filtered ? 'Nothing matches the filters.' : tab.empty)));
  fill(byId('tier-filters'), { 'aria-label': say('Filter by tier') }, TIERS.map(drawTierFilter));
  fill(byId('tabs'), {}, TABS.map(drawTab));
  fill(byId('panel'), { 'aria-labelledby': `tab-${tab.name}` }, content);
}
