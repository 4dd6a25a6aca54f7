inputs:
  tools: [speaker.json]
  mcp: [servers]
  skills: [skills]
sources: [descriptors]

tools:
  resident: ['server:built-in:*', mcp__lights__turn_on, mcp__lights__turn_off]
  on-demand: ['mcp__*']
  blocked:
    - shell
    - 'server:*:delete_*'
    - mcp__security__unlock_door
    - mcp__security__disarm_alarm
    - 'cost:metered'
skills:
  default: on-demand
  resident: [morning-routine]

expose:
  attachToTools: true
  bindings:
    usage_report@v1.0: mcp__energy__usage_report
    tariff_advice@v1.1: mcp__energy__compare_tariffs
    order_groceries@v1.0: mcp__kitchen__order_groceries

examples:
  mcp__climate__set_temperature: [make it warmer, I am cold]

budget:
  residentBytes: 4000

profiles:
  guest:
    tools:
      default: blocked
      resident: [speak, get_time]
      on-demand: ['server:lights', 'server:climate:get_*']
    skills:
      default: blocked
