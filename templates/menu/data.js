// What the compiler hands to the page. The scripts share one scope; compiler/menu/page.c gives their order.
'use strict';

/**
 * @typedef {object} Capability
 * @property {number} index Its position in the list, and in each column of verdicts.
 * @property {'tool' | 'skill' | 'descriptor' | 'meta'} kind
 * @property {string} id
 * @property {string} name
 * @property {string} group A tool's server, or the folder that holds a skill.
 * @property {string} description
 * @property {string} summary The description as the catalogue has it.
 * @property {string} definition What a request holds of it while it is resident.
 * @property {number} bytes The size of that, with a comma after a tool.
 * @property {string} [place]
 * @property {{level: string, origin: string, place?: string}} [effect]
 * @property {string} [whenToUse]
 * @property {SkillFile[]} [files]
 * @property {{capability: Descriptor}} [descriptor]
 * @property {Route[]} [routes]
 *
 * @typedef {{path: string, text: string}} SkillFile
 * @typedef {{tag: string, to: string, archetype: boolean, target?: number}} Route
 *
 * @typedef {object} Descriptor
 * @property {string} id
 * @property {{name: string, archetype: string}} identity
 * @property {{can: string[], cannot: string[], requires: string[]}} boundaries
 * @property {Record<string, string>} cognitive_style
 * @property {{semantic_tags: string[]}} output
 * @property {{side_effects: {level: string, scope: string[]}, cost: Record<string, string>}} runtime
 *
 * @typedef {{text: string, tier: number, rank: 'exact' | 'wildcard' | 'implied', place?: string}} Rule
 *
 * @typedef {object} Verdict Both members hold positions in `rules`.
 * @property {number} rule What decides the capability as the policy stands.
 * @property {number[]} obstacles For each tier, what would override a move there, or -1.
 *
 * @typedef {object} View The base policy, which comes first, or a profile.
 * @property {string} profile
 * @property {number[][]} columns For each capability, a position in `verdicts`. The base has one column; a
 *   profile has one for each tier that the base may give.
 *
 * @typedef {{message: string, file?: string, line?: number}} Note
 * @typedef {Note & {name: string, notes: Note[]}} Warning
 *
 * @typedef {object} Data
 * @property {Capability[]} capabilities
 * @property {Rule[]} rules
 * @property {Verdict[]} verdicts
 * @property {View[]} views
 * @property {number} firstView
 * @property {{tools: number, skills: number}} overhead The bytes around the list of tools, and of skills.
 * @property {number} [budget]
 * @property {{path: string}[]} policies
 * @property {{option: string, value: string}[]} inputs For `cdpc set`; a long option ends in a space.
 * @property {{diagnostics: Warning[]}} report
 */

/** @type {Data} */
const data = JSON.parse(document.getElementById('data')?.textContent ?? '');
data.capabilities.forEach((capability, index) => {
  capability.index = index;
});

const [BLOCKED, ON_DEMAND, RESIDENT] = [0, 1, 2];
const TIER_NAMES = ['blocked', 'on-demand', 'resident'];
/** In the order in which they are shown and cycled. */
const TIERS = [RESIDENT, ON_DEMAND, BLOCKED];

const metaTools = data.capabilities.filter(({ kind }) => kind === 'meta');
const ownCapabilities = data.capabilities.filter(({ kind }) => kind !== 'meta');

/** What the reader has chosen to look at. Pending changes are in tiers.js. */
const state = {
  view: data.firstView,
  language: navigator.language.startsWith('zh') ? 'zh' : 'en',
  dark: matchMedia('(prefers-color-scheme: dark)').matches,
  tab: 'Tools',
  /** @type {string[]} */
  terms: [],
  /** @type {Set<number>} */
  tiers: new Set(),
  /** What passed the filters when they last changed, so that a row stays in place while it is cycled. */
  matches: data.capabilities,
  /** @type {Map<string, boolean>} The groups that the reader has opened or folded. */
  unfolded: new Map(),
  /** @type {Set<Capability>} */
  opened: new Set(),
  /** @type {Map<Capability, SkillFile>} */
  previews: new Map(),
  /** @type {Map<string, number>} How far each long list has been extended. */
  lengths: new Map(),
};

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
