// The page's words in English and Chinese, and its numbers. The English text is the key; %1 and %2 are holes.

const CHINESE = new Map(
  Object.entries({
    'Capability menu': '能力菜单',
    'no policy file': '没有策略文件',
    'Profile': '配置档',
    'Base policy': '基础策略',
    'Dark theme': '深色主题',
    'Filter by name or description': '按名称或描述筛选',
    'Filter by tier': '按层级筛选',
    'resident': '常驻',
    'on-demand': '按需',
    'blocked': '禁用',
    'none': '无副作用',
    'read-only': '只读',
    'state-changing': '改变状态',
    'irreversible': '不可逆',
    'tool': '工具',
    'skill': '技能',
    'Tools': '工具',
    'Skills': '技能',
    'Descriptors': '描述符',
    'Catalogue': '按需目录',
    'Warnings': '警告',
    'built-in': '内置',
    'Meta tools': '元工具',
    'Bound to tools': '已绑定工具',
    'Not bound': '未绑定',
    'Nothing matches the filters.': '没有符合筛选条件的内容。',
    'This build has no tools.': '此构建没有工具。',
    'This build has no skills.': '此构建没有技能。',
    'This build has no descriptors.': '此构建没有描述符。',
    'Nothing is on demand.': '没有按需提供的能力。',
    'This build has no warnings.': '此构建没有警告。',
    'Show more (%1 left)': '显示更多（还有 %1 项）',
    'The model finds these with meta_search or in the catalogue file. They add nothing to a request.':
      '模型通过 meta_search 或目录文件找到这些能力，它们不占用请求的空间。',

    'In each request': '每次请求的大小',
    'bytes': '字节',
    'Budget': '预算',
    '%1 to spare': '还剩 %1',
    '%1 over': '超出 %1',
    'Everything exposed': '全部暴露时',
    '%1 saved': '节省 %1',
    'Resident bytes by server': '各服务器的常驻字节',
    '%1 others': '其余 %1 个',

    '%1: %2. Change the tier': '%1：%2。切换层级',
    '%1 %2. Move them to the next tier': '%1 项%2。将它们切换到下一层级',
    'changed': '已更改',
    'Id': '标识',
    'Tier': '层级',
    'Decided by': '决定规则',
    'Effect': '副作用',
    'Defined at': '定义位置',
    'When to use': '使用时机',
    'As the model gets it': '模型收到的定义',
    'Files': '文件',
    'CDP semantics': 'CDP 语义',
    'Descriptor': '描述符',
    'Archetype': '原型',
    'Can': '能做',
    'Cannot': '不能做',
    'Requires': '前提',
    'Style': '认知风格',
    'Tags': '标签',
    'Routes': '路由',
    'Side effects': '声明的副作用',
    'Cost': '成本',
    'any %1': '任一 %1',
    'unknown: %1': '未知：%1',
    'The graph is cut short. Filter to see other routes.': '图未完整显示，可通过筛选查看其余路由。',

    '%1 under %2 (%3)': '%2列表中的 %1（%3）',
    '%1 at %2': '%1，位于 %2',
    'exact': '精确',
    'wildcard': '通配',
    'default': '默认层级',
    'a pending change': '待应用的更改',
    'a pending change to the base': '基础策略中待应用的更改',
    '%1, in the base policy': '%1（基础策略）',
    'meta tools are always resident': '元工具始终常驻',
    'run_code is never on-demand': 'run_code 不能按需提供',
    'no rule can name it alone': '没有规则能单独指定它',
    'from the descriptor': '来自描述符',
    'from the MCP annotations': '来自 MCP 注解',
    'the default without annotations or a descriptor': '没有注解或描述符时的默认值',

    '%1 cannot be %2': '%1 不能设为%2',
    '%1 capabilities cannot be %2': '%1 项能力不能设为%2',
    '%1: %2.': '%1：%2。',
    '%1: that would be overridden by %2.': '%1，会被更强的规则覆盖：%2。',
    '%1 or %2': '%1或%2',
    'Made %1 instead.': '已改为%1。',
    'Other rules in the way: %1.': '另有 %1 条规则。',
    'Dismiss': '关闭提示',
    'Pending changes': '待应用的更改',
    '1 pending change': '1 项待应用的更改',
    '%1 pending changes': '%1 项待应用的更改',
    'No pending changes': '没有待应用的更改',
    'Undo': '撤销',
    'Undo %1': '撤销 %1',
    'Discard all': '全部放弃',
    'Review': '查看',
    'Close': '关闭',
    'Copy commands': '复制命令',
    'Copied': '已复制',
    'Run these in the folder where cdpc menu ran, then make the page again.':
      '请在运行 cdpc menu 的目录中执行这些命令，然后重新生成此页面。',
  }),
);

/**
 * @param {string} english
 * @param {(string | number)[]} values
 */
function say(english, ...values) {
  const text = (state.language === 'zh' && CHINESE.get(english)) || english;
  return text.replace(/%(\d)/g, (_, position) => {
    const value = values[position - 1];
    return typeof value === 'number' ? numeral(value) : value;
  });
}

const numeral = new Intl.NumberFormat('en').format;

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 10_000) return `${numeral(bytes)} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

/** @param {number} tier */
const tierName = (tier) => say(TIER_NAMES[tier]);

/** @param {string} text @param {string} [place] */
const placed = (text, place) => (place ? say('%1 at %2', text, place) : text);

/** @param {Rule} rule @param {Capability} capability What it applies to. */
function describeRule({ text, tier, rank, place }, capability) {
  const words = placed(
    rank === 'implied' ? say(text) : say('%1 under %2 (%3)', `'${text}'`, tierName(tier), say(rank)),
    place,
  );
  return place && state.view && tierOf(capability, 0) === BLOCKED ? say('%1, in the base policy', words) : words;
}

/** @param {number} view */
const viewName = (view) => (view ? data.views[view].profile : say('Base policy'));

/** @param {Capability} capability */
function groupName({ kind, group }) {
  if (kind === 'meta') return say('Meta tools');
  return kind === 'tool' && group === 'built-in' ? say('built-in') : group;
}
