// Looking at a build: the totals, the filters, opened rows, the other tabs, the keyboard and the layout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { Menu, PROJECT, descriptor, launch, tool } from './support.mjs';

const browser = await launch();
after(() => browser.close());

test('the tiers and the total are those of the build, in the base and in a profile', async (t) => {
  const menu = await Menu.open(t, browser);
  assert.deepEqual(await menu.shown(), menu.built());
  assert.equal(await menu.text('#tier-filters'), '7resident24on-demand7blocked');
  assert.equal(await menu.page.getAttribute('.group', 'data-group'), 'built-in');
  await menu.page.selectOption('#profile', 'guest');
  assert.deepEqual(await menu.shown(), menu.built('guest'));
});

test('--profile chooses where the page opens', async (t) => {
  const menu = await Menu.open(t, browser, { inputs: ['--profile', 'guest'] });
  assert.deepEqual(await menu.shown(), menu.built());
  assert.equal(await menu.page.inputValue('#profile'), 'guest');
});

test('a build over its budget opens, and says by how much', async (t) => {
  const files = { 'cdpc.yaml': 'inputs: {tools: [t.json]}\nbudget: {residentBytes: 50}', 't.json': [tool('a')] };
  const menu = await Menu.open(t, browser, { files });
  assert.equal(await menu.text('.gauge.over .remark'), `${menu.built().bytes - 50} B over`);
});

test('exposing everything is the request with everything resident', async (t) => {
  const files = { 't.json': [tool('a'), tool('b')], 's/c.md': '---\ndescription: A skill.\n---\n' };
  const menu = await Menu.open(t, browser, { files, inputs: ['--tools', 't.json', '--skills', 's'] });
  await menu.cycle('a');
  assert.equal(await menu.text('.gauge b'), `${menu.built().bytes.toLocaleString('en')} B`);
});

test('an empty catalogue says so on every tab', async (t) => {
  const menu = await Menu.open(t, browser, { files: { 'cdpc.yaml': 'tools: {}' } });
  assert.deepEqual(await menu.shown(), menu.built());
  for (const tab of await menu.page.getByRole('tab').all()) {
    await tab.click();
    assert.match(await menu.text('#panel'), /^(This build has no \w+|Nothing is on demand)\.$/);
  }
});

test('words and tiers filter the rows, and groups fold', async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.page.fill('#filter', 'ＴＥＭＰＥＲＡＴＵＲＥ  target');
  assert.deepEqual(await menu.ids(), ['mcp__climate__set_temperature']);
  await menu.page.click('#only-blocked');
  assert.equal(await menu.text('#panel'), 'Nothing matches the filters.');
  await menu.page.fill('#filter', 'built-in');
  assert.deepEqual(await menu.ids(), ['shell']);
  await menu.page.click('[data-group=built-in] .folder');
  assert.deepEqual(await menu.ids(), []);
});

test('an opened row shows the definition, the semantics, and the rule as explain gives it', async (t) => {
  const menu = await Menu.open(t, browser);
  for (const id of ['mcp__lights__turn_on', 'mcp__energy__usage_report'])
    await menu.row(id).locator('.opener').click();
  const sent = JSON.parse(menu.cdpc('payload')).tools.find(({ name }) => name === 'mcp__lights__turn_on');
  assert.equal(await menu.row(sent.name).locator('pre').textContent(), JSON.stringify(sent, null, 2));
  const detail = await menu.row('mcp__energy__usage_report').locator('.detail').textContent();
  const [, rule] = menu.cdpc('explain', 'mcp__energy__usage_report').match(/decided by +(.*)/);
  for (const text of [rule, 'spot unusual use', 'high_usage → advisor']) assert.ok(detail.includes(text), text);
});

test('a definition keeps its numbers and the order of its keys', async (t) => {
  const files = { 't.json': '[{"name":"a","inputSchema":{"type":"object","2":9007199254740993,"1":1.50}}]' };
  const menu = await Menu.open(t, browser, { files, inputs: ['--tools', 't.json'] });
  await menu.row('a').locator('.opener').click();
  assert.match(await menu.text('.detail pre'), /"2": 9007199254740993,\s+"1": 1\.50\n/);
});

test('skills are grouped by folder, with a tree of files to preview', async (t) => {
  const skill = '---\ndescription: A skill.\n---\nSteps.';
  const files = {
    'one/a/SKILL.md': skill,
    'one/a/notes/deep/more.md': 'More.',
    'one/b.md': skill,
    'two/c/SKILL.md': skill,
  };
  const menu = await Menu.open(t, browser, { files, inputs: ['--skills', 'one', '--skills', 'two'] });
  assert.deepEqual(await menu.ids('[data-group=one] .row'), ['skill:a', 'skill:b']);
  assert.deepEqual(await menu.ids('[data-group=two] .row'), ['skill:c']);
  await menu.row('skill:a').locator('.opener').click();
  assert.equal(await menu.text('.files pre'), 'Steps.');
  await menu.page.click('.files ul ul ul .file');
  assert.equal(await menu.text('.files nav'), 'SKILL.mdnotes/deep/more.md');
  assert.equal(await menu.text('.files pre'), 'More.');
});

test('routes are drawn through archetypes, round cycles and to nowhere, and the warnings are listed', async (t) => {
  const files = {
    'd/a.cdp.json': descriptor('a@1.0', { targets: ['advisor', 'lost'] }),
    'd/b.cdp.json': descriptor('b@1.0', { archetype: 'advisor', targets: ['a@1.0'] }),
  };
  const menu = await Menu.open(t, browser, { files, inputs: ['d'] });
  assert.deepEqual(await menu.page.locator('.node').allTextContents(), [
    'a@1.0',
    'any advisor',
    'b@1.0',
    'a@1.0',
    'unknown: lost',
  ]);
  assert.equal(await menu.page.locator('.edge').count(), 4);
  assert.equal(await menu.text('.node.repeat'), 'a@1.0');
  await menu.page.click('#tab-Warnings');
  assert.deepEqual(await menu.page.locator('.warning .badge').allTextContents(), ['unknown-target', 'hint-cycle']);
});

test('the catalogue is the catalogue file, and follows pending changes', async (t) => {
  const menu = await Menu.open(t, browser);
  await menu.cycle('speak');
  await menu.page.click('#tab-Catalogue');
  const listed = [...menu.cdpc('payload', '--format', 'catalog').matchAll(/- id: "?([^"\n]*)/g)].map(([, id]) => id);
  assert.deepEqual(await menu.ids('.entry'), ['speak', ...listed]);
});

test('the keyboard reaches rows and tabs, and keeps its place', async (t) => {
  const menu = await Menu.open(t, browser);
  const press = async (...keys) => {
    for (const key of keys) await menu.page.keyboard.press(key);
  };
  await press('/', ...'timer', 'ArrowDown', 'ArrowDown', 'Enter', 'Space');
  assert.equal(await menu.tier('set_timer'), 'blocked');
  await press('Control+z', 'Tab', 'Enter');
  assert.equal(await menu.tier('set_timer'), 'on-demand');
  assert.equal(await menu.row('set_timer').locator('.detail').count(), 1);
  await menu.page.focus('#tab-Tools');
  await press('ArrowRight', 'ArrowRight');
  assert.equal(await menu.page.getAttribute('[aria-selected=true]:focus', 'id'), 'tab-Descriptors');
});

test('a click leaves the page where it was scrolled to', async (t) => {
  const menu = await Menu.open(t, browser);
  const row = menu.row('mcp__lights__turn_off');
  await row.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const before = await row.boundingBox();
  await menu.cycle('mcp__lights__turn_off');
  assert.deepEqual(await row.boundingBox(), before);
});

test('the language and the theme follow the browser, and can be switched', async (t) => {
  const menu = await Menu.open(t, browser, { locale: 'zh-CN', colorScheme: 'dark' });
  const scheme = () => menu.page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.deepEqual([await menu.page.title(), await scheme()], ['能力菜单', 'dark']);
  await menu.page.click('#language');
  await menu.page.click('#theme');
  assert.deepEqual([await menu.page.title(), await scheme()], ['Capability menu', 'light']);
});

test('every phrase that the scripts say has a translation', () => {
  const read = (name) => fs.readFileSync(`${PROJECT}/templates/menu/${name}`, 'utf8');
  const scripts = fs
    .readdirSync(`${PROJECT}/templates/menu`)
    .filter((name) => name.endsWith('.js'))
    .map(read)
    .join('');
  const said = [
    ...scripts.matchAll(/(?:say|drawPart|drawGauge|capabilityTab)\('([^']+)'|^ {4}\['([A-Z][^']+)', /gm),
  ].map((match) => match[1] ?? match[2]);
  assert.ok(said.length > 50);
  assert.deepEqual(
    said.filter((phrase) => !read('words.js').includes(`'${phrase}':`)),
    [],
  );
});

test('nothing overflows a narrow window', async (t) => {
  const menu = await Menu.open(t, browser, { viewport: { width: 340, height: 700 } });
  await menu.cycle('speak');
  await menu.row('mcp__energy__usage_report').locator('.opener').click();
  for (const tab of await menu.page.getByRole('tab').all()) {
    await tab.click();
    const cut = await menu.page.$$eval('html, .group, .line, #pending', (all) =>
      all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent.slice(0, 40)),
    );
    assert.deepEqual(cut, []);
  }
});
