// Times argument text to verdict, beside JSON.parse and Ajv: node args.mjs ARGS_DRIVER [DATA]
// With DATA it uses the corpus's schemas, and otherwise made-up ones. It prints the best of many rounds for runtime.py.
import { Random, ajvValidator, corpusSchemas, drive, makeValue } from '../conformance/calls.mjs';

const [driver, data] = process.argv.slice(2);
const random = new Random(1);

function madeUpSchema(index) {
  const kinds = [
    { type: 'string' },
    { type: 'string', enum: ['open', 'closed', 'all'] },
    { type: 'integer', minimum: 1, maximum: 100 },
    { type: 'boolean' },
    { anyOf: [{ type: 'array', items: { type: 'string' } }, { type: 'null' }] },
  ];
  const names = ['path', 'query', 'limit', 'owner', 'state', `field_${index}`].slice(random.below(5));
  return { type: 'object', properties: Object.fromEntries(names.map((name) => [name, random.pick(kinds)])), required: [names[0]] };
}

function validCalls(schema) {
  const validate = ajvValidator(schema);
  const values = validate ? random.list(4, () => makeValue(schema, random)).filter((value) => validate(value)) : [];
  return { schema, validate, calls: values.map((value) => JSON.stringify(value)) };
}

// The strings are flat and the validators compiled before the clock starts.
function timeAjv(tools, rounds, repeats) {
  const calls = tools.flatMap(({ validate, calls }) => calls.map((text) => ({ validate, text: Buffer.from(text).toString() })));
  const best = { roundNs: Infinity };
  for (let round = 0; round < rounds; round++) {
    const start = process.hrtime.bigint();
    let accepted = 0;
    for (const { validate, text } of calls) {
      for (let repeat = 0; repeat < repeats; repeat++) accepted += validate(JSON.parse(text));
    }
    Object.assign(best, { roundNs: Math.min(best.roundNs, Number(process.hrtime.bigint() - start)), accepted });
  }
  return best;
}

function race(title, tools, rounds, repeats) {
  const best = { libcdp: Infinity, Ajv: Infinity };
  for (let turn = 0; turn < 4; turn++) {
    const ours = JSON.parse(drive(driver, tools, rounds, repeats)[0]);
    const ajv = timeAjv(tools, rounds, repeats);
    if (ours.accepted !== ajv.accepted) throw new Error(`${title}: the verdicts differ`);
    best.libcdp = Math.min(best.libcdp, ours.roundNs);
    best.Ajv = Math.min(best.Ajv, ajv.roundNs);
  }
  const calls = tools.flatMap((tool) => tool.calls);
  const work = `${title} (${(Buffer.byteLength(calls.join('')) / calls.length).toFixed(0)} bytes on average)`;
  for (const [runner, roundNs] of Object.entries(best)) {
    console.log(`${work}\t${runner}\t${roundNs / calls.length / repeats}`);
  }
}

const tools = (data ? corpusSchemas(data) : random.list(1000, madeUpSchema)).map(validCalls);
const longer = tools.map((tool) => ({ ...tool, calls: tool.calls.filter((call) => call.length >= 200) }));
race('Every tool in turn', tools, 30, 1);
race('Each call 100 times in a row', tools, 3, 100);
if (longer.some((tool) => tool.calls.length)) race('Only calls of 200 bytes or more, in turn', longer, 200, 1);
