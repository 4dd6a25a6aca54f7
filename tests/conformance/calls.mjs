// Seeded arguments for schemas, Ajv's validators for them, and a way to put both to args_driver.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020.js';

export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

export class Random {
  constructor(seed) {
    this.state = seed >>> 0;
  }

  below(bound) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  list(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }
}

export function corpusSchemas(data) {
  const folder = join(data, 'corpus', 'tools');
  return readdirSync(folder).filter((name) => name.endsWith('.json')).sort()
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).tools)
    .map((tool) => tool.inputSchema);
}

const options = { strict: false, validateFormats: false, validateSchema: false,  logger: false };
const draft7 = new Ajv(options);
const draft2020 = new Ajv2020(options);
// No schema here needs unevaluated*, and tracking it makes Ajv slower and sometimes makes it throw.
draft2020.opts.unevaluated = false;

// Null if Ajv cannot compile it.
export function ajvValidator(schema) {
  try {
    return (String(schema.$schema).includes('draft-07') ? draft7 : draft2020).compile(schema);
  } catch {
    return null;
  }
}

const words = ['report', 'src/main.c', 'Lisbon', '2025-03-14', 'open issues about the parser', 'a1b2c3d4', 'café', 'x'];

function makeString(schema, random) {
  const text = random.pick(words).padEnd(schema.minLength ?? 0, 'x');
  return text.slice(0, schema.maxLength);
}

function makeNumber(schema, random, whole) {
  const high = schema.maximum ?? (schema.exclusiveMaximum ?? Infinity) - 1;
  const low = schema.minimum ?? (schema.exclusiveMinimum ?? -1) + 1;
  return Math.min(high, Math.max(low, 0) + random.below(50) + (whole ? 0 : random.below(2) / 2));
}

function makeArray(schema, random, make) {
  const first = schema.prefixItems ?? (Array.isArray(schema.items) ? schema.items : []);
  const count = Math.min(schema.maxItems ?? Infinity, Math.max(schema.minItems ?? 0, first.length || 1 + random.below(3)));
  return random.list(count, (index) => make(first[index] ?? schema.items));
}

function makeObject(schema, random, make, depth) {
  const wanted = (name) => schema.required?.includes?.(name) || (depth < 4 && random.below(2));
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).filter(([name]) => wanted(name)).map(([name, inner]) => [name, make(inner)]),
  );
}

// A value that is meant to fit `schema`. Ajv decides whether it does.
export function makeValue(root, random, schema = root, depth = 0) {
  const make = (inner) => makeValue(root, random, inner ?? true, depth + 1);
  if (!isObject(schema) || depth > 12) return random.pick(words);
  if (schema.$ref) return make(schema.$ref.split('/').slice(1).reduce((at, key) => at?.[key], root));
  if ('const' in schema) return schema.const;
  if (schema.enum?.length) return random.pick(schema.enum);
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (choices && !schema.properties) return make(random.pick(choices));
  switch (random.pick([schema.type ?? (schema.properties ? 'object' : 'string')].flat())) {
    case 'null': return null;
    case 'boolean': return random.below(2) === 1;
    case 'integer': return makeNumber(schema, random, true);
    case 'number': return makeNumber(schema, random, false);
    case 'array': return makeArray(schema, random, make);
    case 'object': return makeObject(schema, random, make, depth);
    default: return makeString(schema, random);
  }
}

// `tools` is a list of {schema, calls}, each call a JSON text. Returns the lines that the driver prints.
export function drive(driver, tools, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'cdpc-args-'));
  const file = join(folder, 'calls');
  const lines = tools.flatMap(({ schema, calls }) => [`S ${JSON.stringify(schema)}`, ...calls.map((call) => `A ${call}`)]);
  try {
    writeFileSync(file, `${lines.join('\n')}\n`);
    const output = execFileSync(driver, [file, ...flags.map(String)], { maxBuffer: 2 ** 30 });
    return new TextDecoder('utf-8', { fatal: true }).decode(output).trimEnd().split('\n');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
