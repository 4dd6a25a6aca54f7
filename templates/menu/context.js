// The size of a request, and the picture of where it goes.

/** @typedef {{name: string, bytes: number, whole: number}} Share */

const MOST_SHARES = 10;

/** @param {{bytes: number}[]} items */
const bytesOf = (items) => items.reduce((sum, { bytes }) => sum + bytes, 0);

/**
 * What libcdp puts in a request under the given tiers. The meta tools come along if there is work for them.
 * @param {(capability: Capability) => number} tier
 */
function requestUnder(tier) {
  const needsMeta = ownCapabilities.some((one) =>
    one.kind === 'skill' ? tier(one) !== BLOCKED : one.kind === 'tool' && tier(one) === ON_DEMAND,
  );
  const members = data.capabilities.filter((one) =>
    one.kind === 'meta' ? needsMeta : one.bytes && tier(one) === RESIDENT,
  );
  const skills = members.filter(({ kind }) => kind === 'skill').length;
  const lastComma = members.length > skills ? 1 : 0;
  return {
    members,
    bytes: data.overhead.tools + bytesOf(members) - lastComma + (skills ? data.overhead.skills : 0),
  };
}

/** The heaviest source first. @param {Capability[]} members */
function sharesOf(members) {
  const resident = new Set(members);
  const sources = groupBy(
    data.capabilities.filter(({ bytes }) => bytes),
    ({ kind, group }) => (kind === 'tool' ? `/${group}` : kind),
  );
  return [...sources.values()]
    .map((all) => ({
      name: all[0].kind === 'skill' ? say('Skills') : groupName(all[0]),
      bytes: bytesOf(all.filter((one) => resident.has(one))),
      whole: bytesOf(all),
    }))
    .sort((a, b) => b.bytes - a.bytes || b.whole - a.whole);
}

/** @param {string} classes @param {number} fraction @param {Child[]} [content] */
function bar(classes, fraction, content) {
  const element = el(`span.${classes}`, content);
  element.style.width = `${100 * (fraction || 0)}%`;
  return element;
}

/**
 * The request against a limit, with a mark at the limit if it is passed.
 * @param {string} name @param {number} bytes @param {number} limit @param {string} remark
 */
function drawGauge(name, bytes, limit, remark, alarming = false) {
  const scale = Math.max(bytes, limit);
  return el(alarming ? 'div.gauge.over' : 'div.gauge', [
    el('div.caption', [el('span', [say(name), ' ', el('b', size(limit))]), el('span.remark', remark)]),
    el('div.track', [
      bar('level', Math.min(bytes, limit) / scale),
      bytes > limit && bar('excess', 1 - limit / scale),
    ]),
  ]);
}

/** @param {number} bytes */
function drawGauges(bytes) {
  const { budget = Infinity } = data;
  const everything = requestUnder(() => RESIDENT).bytes;
  const margin = say(bytes > budget ? '%1 over' : '%1 to spare', size(Math.abs(budget - bytes)));
  const saved = Math.floor(100 * (1 - bytes / everything));
  return el('div', [
    budget < Infinity && drawGauge('Budget', bytes, budget, margin, bytes > budget),
    everything > data.overhead.tools &&
      drawGauge('Everything exposed', bytes, everything, saved > 0 ? say('%1 saved', `${saved}%`) : ''),
  ]);
}

/** Each bar's track is what the source would take if all of it were resident. @param {Share[]} shares */
function drawShares(shares) {
  const shown = shares.slice(0, shares.length > MOST_SHARES ? MOST_SHARES - 1 : MOST_SHARES);
  const rest = shares.slice(shown.length);
  const scale = Math.max(...shown.map(({ whole }) => whole));
  return el('section.shares', [
    el('h2', say('Resident bytes by server')),
    ...shown.map(({ name, bytes, whole }) =>
      el(
        'div.share',
        [
          el('span.name', name, { title: name }),
          el('span', bar('track', whole / scale, [bytes > 0 && bar('level', bytes / whole)])),
          el('span.size', size(bytes)),
        ],
        { title: `${size(bytes)} / ${size(whole)}` },
      ),
    ),
    rest.length > 0 &&
      el('div.share.rest', [el('span', say('%1 others', rest.length)), el('span.size', size(bytesOf(rest)))]),
  ]);
}

function drawContext() {
  const { members, bytes } = requestUnder(tierOf);
  const growth = bytes - requestUnder(builtTier).bytes;
  fill(byId('context'), {}, [
    el('section', [
      el('h2', say('In each request')),
      el('p.total', [
        el('b', numeral(bytes), { id: 'total' }),
        ' ',
        say('bytes'),
        growth !== 0 && el('span.growth', (growth > 0 ? '+' : '−') + size(Math.abs(growth))),
      ]),
      drawGauges(bytes),
    ]),
    ownCapabilities.some((one) => one.bytes) && drawShares(sharesOf(members)),
  ]);
}
