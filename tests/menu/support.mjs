// What the menu's tests share: a folder of inputs, cdpc run there, and its page open in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const CDPC = process.env.CDPC;

export const launch = () =>
  chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  });

export const tool = (name, more) => ({
  name,
  description: 'Does a thing.',
  inputSchema: { type: 'object' },
  ...more,
});

/** `text` fills every field that takes any string. */
export const descriptor = (id, { archetype = 'analyzer', targets = [], text = 'text' } = {}) => ({
  capability: {
    id,
    identity: { name: `name ${text}`, archetype },
    boundaries: { can: [`can ${text}`], cannot: [`other ${text}`], requires: [`requires ${text}`] },
    cognitive_style: {
      reasoning_type: 'deductive',
      uncertainty_expression: 'explicit',
      failure_mode: 'fail_loud',
      archetype,
    },
    output: {
      semantic_tags: [`tag ${text}`],
      downstream_hints: targets.map((to) => ({ if_tag: `tag ${text}`, suggest_to: to })),
    },
    runtime: {
      side_effects: { level: 'read-only', scope: [`scope ${text}`] },
      cost: { compute: 'low', latency: '1s', monetary: 'free' },
    },
  },
});

export class Menu {
  /** `files` maps names to text or to values for JSON; without it the folder is a copy of samples/home. */
  static async open(test, browser, { files, inputs = [], ...pageOptions } = {}) {
    const menu = new Menu(inputs);
    const faults = [];
    if (!files) fs.cpSync(path.join(PROJECT, 'samples/home'), menu.folder, { recursive: true });
    for (const [name, content] of Object.entries(files ?? {})) menu.write(name, content);
    menu.cdpc('menu', '-o', 'menu.html');
    const url = pathToFileURL(path.join(menu.folder, 'menu.html')).href;
    const page = (menu.page = await browser.newPage({
      locale: 'en-GB',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...pageOptions,
    }));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url() === url || faults.push(request.url()));
    test.after(async () => {
      await page.close();
      fs.rmSync(menu.folder, { recursive: true });
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return menu;
  }

  constructor(inputs) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cdpc-menu-'));
    this.inputs = inputs;
  }

  write(name, content) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 1));
  }

  run(program, args, input) {
    const env = { ...process.env, PATH: `${path.dirname(CDPC)}:${process.env.PATH}` };
    return execFileSync(program, args, {
      cwd: this.folder,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 26,
    });
  }

  cdpc(...args) {
    return this.run(CDPC, [...args, ...this.inputs]);
  }

  row(id) {
    return this.page.locator(`.row[data-id=${JSON.stringify(id)}]`);
  }

  cycle(id) {
    return this.row(id).locator('.cycle').click();
  }

  tier(id) {
    return this.row(id).getAttribute('data-tier');
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  ids(selector = '.row') {
    return this.page.$$eval(selector, (rows) => rows.map((row) => row.dataset.id));
  }

  async total() {
    return Number((await this.text('#total')).replaceAll(',', ''));
  }

  async copiedCommands() {
    await this.page.click('#copy');
    await this.page.locator('#copy', { hasText: 'Copied' }).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The tier on every row of every tab, and the size of a request. */
  async shown() {
    const tiers = await this.page.evaluate(() =>
      ['Descriptors', 'Skills', 'Tools'].flatMap((tab) => {
        document.getElementById(`tab-${tab}`).click();
        for (let closed; (closed = document.querySelector('.more, .folder[aria-expanded=false]'));) closed.click();
        return [...document.querySelectorAll('.group:not([data-group="Meta tools"]) .row')].map(({ dataset }) => [
          dataset.id,
          dataset.tier,
        ]);
      }),
    );
    return { tiers: Object.fromEntries(tiers), bytes: await this.total() };
  }

  /** The same according to the compiler, and to the payloads that libcdp writes. */
  built(profile) {
    const options = profile ? ['--profile', profile] : [];
    const { capabilities } = JSON.parse(this.cdpc('list', '--json', ...options));
    const payload = ['mcp', 'skills']
      .map((format) => this.cdpc('payload', '--format', format, ...options).trimEnd())
      .join('');
    return {
      tiers: Object.fromEntries(capabilities.map(({ id, tier }) => [id, tier])),
      bytes: Buffer.byteLength(payload),
    };
  }

  /** Runs the copied commands, and checks that the base and each profile then are as the page showed them. */
  async checkCommands(profiles = []) {
    const commands = await this.copiedCommands();
    this.run('sh', [], commands);
    for (const [index, profile] of ['', ...profiles].entries()) {
      if (profiles.length) await this.page.selectOption('#profile', { index });
      assert.deepEqual(await this.shown(), this.built(profile));
    }
    return commands;
  }
}
