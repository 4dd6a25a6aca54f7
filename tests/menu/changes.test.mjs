// Changing tiers on the page, and running the commands that it gives for them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Menu, descriptor, launch, tool } from './support.mjs';

const browser = await launch();
after(() => browser.close());

test('a dot cycles, the totals and the picture follow, and each step can be undone', async (t) => {
  const menu = await Menu.open(t, browser);
  const look = async () => ({
    tier: await menu.tier('speak'),
    counts: await menu.text('#tier-filters'),
    picture: await menu.page.innerHTML('#context'),
  });
  const looks = [await look()];
  for (let step = 0; step < 3; step++) {
    await menu.cycle('speak');
    looks.push(await look());
  }
  assert.deepEqual(
    looks.map(({ tier }) => tier),
    ['resident', 'on-demand', 'blocked', 'resident'],
  );
  assert.equal(looks[2].counts, '6resident24on-demand8blocked');
  assert.notEqual(looks[1].picture, looks[0].picture);
  assert.deepEqual(looks.pop(), looks[0]);
  assert.match(await menu.text('#pending'), /^No pending changes/);
  while (looks.length) {
    await menu.page.click('#undo');
    assert.deepEqual(await look(), looks.pop());
  }
});

test("a group's count moves those that it counts, as one step", async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.page.fill('#filter', 'get_');
  await menu.page.click('[data-group=climate] .count:has(.on-demand)');
  await menu.page.fill('#filter', '');
  assert.equal(await menu.text('[data-group=climate] .counts'), '024');
  await menu.page.click('#undo');
  assert.deepEqual(await menu.shown(), menu.built());
});

test('the review takes back one change or all', async (t) => {
  const menu = await Menu.open(t, browser);
  for (const id of ['speak', 'get_time', 'shell']) await menu.cycle(id);
  await menu.page.click('#open-review');
  await menu.page.getByLabel('Undo speak').click();
  assert.equal(
    await menu.text('#commands'),
    'cdpc set on-demand -- get_time &&\ncdpc set resident -- shell\n',
  );
  await menu.page.click('#discard');
  assert.deepEqual(await menu.shown(), menu.built());
});

test('an overridden click names the rule and its line, and meta tools stay as they are', async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.cycle('mcp__kitchen__order_groceries');
  assert.match(
    await menu.text('#notice'),
    /order_groceries cannot be resident or on-demand: .* 'cost:metered' under blocked \(wildcard\) at cdpc\.yaml:\d+\./,
  );
  await menu.row('meta_search').locator('.cycle').click({ force: true });
  assert.match(
    await menu.text('#notice'),
    /meta_search cannot be on-demand or blocked: meta tools are always resident/,
  );
  assert.equal(await menu.text('#pending'), '');
  assert.deepEqual(await menu.shown(), menu.built());
});

test('a cycle passes over a tier that is out of reach, and says so', async (t) => {
  const files = {
    'cdpc.yaml': "inputs: {tools: [t.json]}\ntools:\n  resident: ['server:built-in']",
    't.json': [tool('a')],
  };
  const menu = await Menu.open(t, browser, { files });
  await menu.cycle('a');
  assert.match(
    await menu.text('#notice'),
    /'server:built-in' under resident \(exact\) at cdpc\.yaml:3\. Made blocked instead/,
  );
  assert.equal(await menu.tier('a'), 'blocked');
  await menu.checkCommands();
});

test("a profile follows the base's pending changes", async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.cycle('speak');
  await menu.cycle('speak');
  await menu.cycle('shell');
  await menu.page.selectOption('#profile', 'guest');
  await menu.cycle('speak');
  assert.match(await menu.text('#notice'), /speak cannot be resident or on-demand: a pending change to the base/);
  await menu.cycle('shell');
  assert.deepEqual([await menu.tier('speak'), await menu.tier('shell')], ['blocked', 'resident']);
  await menu.checkCommands(['guest']);
});

test('the commands go through when the budget is exceeded', async (t) => {
  const files = {
    'cdpc.yaml': 'inputs: {tools: [t.json]}\nbudget: {residentBytes: 50}',
    't.json': [tool('a'), tool('b')],
  };
  const menu = await Menu.open(t, browser, { files });
  await menu.cycle('a');
  await menu.checkCommands();
});

const TANGLE = {
  'policy/rules.yaml': `
metaTools: [pinned]
expose: {bindings: {bound@1.0: mcp__b__read}}
tools:
  default: blocked
  resident: [run_code, 'server:a', 'mcp__b__r*']
  on-demand: ['mcp__b__*', plain, loose]
  blocked: ['server:*:drop*', mcp__a__write]
skills: {on-demand: ['*'], blocked: [two]}
profiles:
  inherits: {skills: {default: blocked, resident: [one]}}
  open: {tools: {on-demand: ['effect:read-only'], blocked: [mcp__b__write]}}
  shut: {tools: {default: blocked, resident: [plain]}, skills: {}}
`,
  'own.json': ['run_code', 'pinned', 'plain', 'unlisted'].map((name) => tool(name)),
  'server.json': ['read', 'write', 'drop', 'odd name'].map((name) => tool(name)),
  'd/bound.cdp.json': descriptor('bound@1.0'),
  'd/loose.cdp.json': descriptor('loose@1.0'),
  'skills/one.md': '---\ndescription: One.\n---\n',
  'skills/two.md': '---\ndescription: Two.\n---\n',
  'skills/off.md': '---\ndescription: Off.\ndisable-model-invocation: true\n---\n',
};
const TANGLE_INPUTS =
  '--policy policy/rules.yaml --tools own.json --mcp a=server.json --mcp b=server.json --skills skills d'.split(
    ' ',
  );

/** Runs in the page. */
function clickAtRandom(seed) {
  const pick = (selector) => {
    const all = document.querySelectorAll(selector);
    seed = (seed * 48271) % 0x7fffffff;
    return all[seed % all.length];
  };
  for (let step = 0; step < 40; step++) {
    pick('option').selected = true;
    document.getElementById('profile').dispatchEvent(new Event('change'));
    pick('#tab-Tools, #tab-Skills, #tab-Descriptors').click();
    for (let click = 0; click < 3; click++) pick('.cycle, .count, #undo').click();
  }
}

for (let seed = 1; seed <= 8; seed++) {
  test(`random clicks in every profile give commands with the same outcome, seed ${seed}`, async (t) => {
    const menu = await Menu.open(t, browser, { files: TANGLE, inputs: TANGLE_INPUTS });
    await menu.page.evaluate(clickAtRandom, seed);
    assert.match(await menu.checkCommands(['inherits', 'open', 'shut']), /--profile/);
  });
}

test('names and paths reach cdpc as they are, and a missing policy is made', async (t) => {
  const names = [
    "it's",
    'a b',
    '$(echo x)',
    '`echo y`',
    '--help',
    '-',
    'a;b&c|d',
    '"q"\\',
    '~',
    '#x',
    '!!',
    '{a,b}',
    'a?',
    '工具',
  ];
  const files = {
    "my 'tools' $HOME.json": names.map((name) => tool(name)),
    'some dir/a.cdp.json': descriptor('a@1.0'),
    'some dir/b.cdp.json': '{',
  };
  const menu = await Menu.open(t, browser, {
    files,
    inputs: ['--tools', Object.keys(files)[0], '--on-invalid', 'warn', 'some dir'],
  });
  await menu.page.click('.count:has(.resident)');
  await menu.page.click('#tab-Descriptors');
  await menu.cycle('a@1.0');
  await menu.checkCommands();
  assert.deepEqual(new Set(Object.values(menu.built().tiers)), new Set(['on-demand']));
});

test('thousands of changes become several commands of short lines', async (t) => {
  const files = {
    'big.json': Array.from({ length: 3000 }, (_, number) => tool(`a_tool_with_a_rather_long_name_${number}`)),
  };
  const menu = await Menu.open(t, browser, { files, inputs: ['--mcp', 'big.json'] });
  assert.ok((await menu.ids()).length < 200);
  await menu.page.click('.count:has(.resident)');
  const commands = await menu.checkCommands();
  assert.ok(commands.length > 128 * 1024);
  assert.ok(commands.split(' &&\n').every((command) => command.length < 32 * 1024));
  assert.ok(commands.split('\n').every((line) => line.length < 120));
});

test('without a clipboard the commands are shown selected', async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('denied'));
  });
  await menu.cycle('speak');
  await menu.page.click('#copy');
  await menu.page.locator('#commands').waitFor();
  assert.equal(
    await menu.page.evaluate(() => getSelection().toString().trim()),
    'cdpc set on-demand -- speak',
  );
});
