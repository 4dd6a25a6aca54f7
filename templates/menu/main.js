// The masthead, the keyboard, and drawing the whole page from its state.

const filterBox = /** @type {HTMLInputElement} */ (byId('filter'));

function drawProfileSwitch() {
  const options = data.views.map((_, view) =>
    el('option', viewName(view), { selected: view === state.view ? '' : undefined }),
  );
  const select = /** @type {HTMLSelectElement} */ (el('select', options, { id: 'profile' }));
  select.addEventListener('change', () => {
    state.view = select.selectedIndex;
    clearNotice();
    if (state.tiers.size) applyFilters();
    draw();
  });
  return el('label', [el('span', say('Profile')), select]);
}

function drawMasthead() {
  const other = state.language === 'zh' ? { code: 'en', name: 'English' } : { code: 'zh', name: '中文' };
  document.title = say('Capability menu');
  document.documentElement.lang = state.language === 'zh' ? 'zh-Hans' : 'en';
  document.documentElement.classList.toggle('dark', state.dark);
  filterBox.placeholder = filterBox.ariaLabel = say('Filter by name or description');
  fill(byId('masthead'), {}, [
    el('h1', document.title),
    el('span.source', data.policies.map(({ path }) => path).join(', ') || say('no policy file')),
    data.views.length > 1 && drawProfileSwitch(),
    button('plain', other.name, { id: 'language', lang: other.code }, () => {
      state.language = other.code;
      clearNotice();
    }),
    button(
      'plain',
      state.dark ? '☾' : '☀\uFE0E',
      { id: 'theme', 'aria-label': say('Dark theme'), title: say('Dark theme'), 'aria-pressed': state.dark },
      () => {
        state.dark = !state.dark;
      },
    ),
  ]);
}

/** Draws everything anew, and gives back the focus and the scrolling that the old elements had. */
function draw() {
  const focused = document.activeElement?.id;
  const scrolled = [...document.querySelectorAll('pre, nav, #graph, #changes')].map(
    ({ id, scrollLeft, scrollTop }) => ({ id, left: scrollLeft, top: scrollTop }),
  );
  drawMasthead();
  drawContext();
  drawTabs();
  drawPending();
  for (const position of scrolled) document.getElementById(position.id)?.scrollTo(position);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Moves the focus among the elements that `selector` finds, from the one in the same `scope` as the focus.
 * @param {string} selector @param {string} scope @param {number} step
 */
function stepFocus(selector, scope, step) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const here = document.activeElement?.closest(scope);
  const next = stops[stops.findIndex((stop) => here?.contains(stop)) + step];
  next?.focus();
  return next;
}

/** Returns whether the key meant something. @param {KeyboardEvent} event */
function handleKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const focus = document.activeElement ?? document.body;
  const typing = focus === filterBox;
  if (ctrlKey || metaKey || altKey) {
    if (key !== 'z' || altKey || shiftKey || typing) return false;
    undo();
    draw();
  } else if (key === '/' && !typing) {
    filterBox.select();
  } else if (key === 'Escape' && byId('notice').firstChild) {
    clearNotice();
  } else if ((key === 'ArrowDown' || key === 'ArrowUp') && (typing || focus.closest('.line'))) {
    const column = focus.matches('.opener') ? '.opener' : '.cycle';
    stepFocus(`.heading > .folder, ${column}`, '.line', key === 'ArrowDown' ? 1 : -1);
  } else if ((key === 'ArrowRight' || key === 'ArrowLeft') && focus.matches('.tab')) {
    stepFocus('.tab', '.tab', key === 'ArrowRight' ? 1 : -1)?.click();
  } else {
    return false;
  }
  return true;
}

document.addEventListener('keydown', (event) => {
  if (!event.isComposing && handleKey(event)) event.preventDefault();
});
review.addEventListener('close', () => document.getElementById('undo')?.focus());
filterBox.addEventListener('input', () => {
  state.terms = fold(filterBox.value).split(/\s+/).filter(Boolean);
  applyFilters();
  draw();
});
state.tab = (TABS.find(({ count }) => count()) ?? TABS[0]).name;
draw();
