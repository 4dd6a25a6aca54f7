// Pending changes, and the tiers that follow from them. No rule is evaluated here: every answer is looked up.

/**
 * @typedef {{view: number, capability: Capability, tier: number | undefined}} Wish
 * @typedef {{view: number, capability: Capability, from: number, to: number}} Change
 */

/** For each view, the tiers that were asked for. */
const wishes = data.views.map(() => /** @type {Map<Capability, number>} */ (new Map()));

/** @type {Wish[][]} For each action, the wishes that take it back. */
const undoSteps = [];

/** @param {Capability} capability @param {number} view @returns {Verdict} */
function verdictOn(capability, view) {
  const column = data.views[view].columns[view ? tierOf(capability, 0) : 0];
  return data.verdicts[column[capability.index]];
}

/** What decides a capability, but for a change in this very view. @param {Capability} capability */
const ruleFor = (capability, view = state.view) => data.rules[verdictOn(capability, view).rule];

/** @param {Capability} capability @param {number} tier @returns {Rule | undefined} */
const obstacleTo = (capability, tier, view = state.view) => data.rules[verdictOn(capability, view).obstacles[tier]];

/**
 * A wish made in a profile lies dormant while a later change to the base obstructs it.
 * @param {Capability} capability
 * @returns {number}
 */
function tierOf(capability, view = state.view) {
  const wish = wishes[view].get(capability);
  return wish === undefined || obstacleTo(capability, wish, view) ? ruleFor(capability, view).tier : wish;
}

/** The tier with no pending change at all. @param {Capability} capability @returns {number} */
function builtTier(capability, view = state.view) {
  const column = data.views[view].columns[view ? builtTier(capability, 0) : 0];
  return data.rules[data.verdicts[column[capability.index]].rule].tier;
}

/** @param {Wish[]} batch */
function record(batch) {
  for (const { view, capability, tier } of batch) {
    if (tier === undefined) wishes[view].delete(capability);
    else wishes[view].set(capability, tier);
  }
}

/** Makes one action, which `undo` takes back whole. @param {Wish[]} batch */
function wish(batch) {
  const earlier = batch.map(({ view, capability }) => ({ view, capability, tier: wishes[view].get(capability) }));
  if (batch.length) undoSteps.push(earlier);
  record(
    batch.map((one) => (one.tier === ruleFor(one.capability, one.view).tier ? { ...one, tier: undefined } : one)),
  );
}

function undo() {
  record(undoSteps.pop() ?? []);
}

function discardAll() {
  wish(
    wishes.flatMap((wished, view) =>
      [...wished.keys()].map((capability) => ({ view, capability, tier: undefined })),
    ),
  );
}

/** What must be set, in order: a profile's changes are reckoned after the base's. @returns {Change[]} */
function pendingChanges() {
  return wishes.flatMap((wished, view) =>
    [...wished.keys()]
      .sort((a, b) => a.index - b.index)
      .map((capability) => ({
        view,
        capability,
        from: ruleFor(capability, view).tier,
        to: tierOf(capability, view),
      }))
      .filter(({ from, to }) => from !== to),
  );
}
