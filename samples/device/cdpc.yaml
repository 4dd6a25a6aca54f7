inputs:
  tools: [tools.json]
  skills: [skills]
sources: [descriptors]

tools:
  default: on-demand
  resident: [thermostat.read, thermostat.set]
  blocked: [system.factory_reset]

expose:
  attachToTools: true
  bindings:
    thermostat_read@v1.0: thermostat.read

examples:
  thermostat.set: [make it warmer, it is too cold in here]
  store.put: [remember this for later]

budget:
  pageBytes: 2048
