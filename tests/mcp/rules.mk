# make test-mcp: the device sample, driven by both official TypeScript clients.
.PHONY: test-mcp

test-mcp: samples node_modules
	SERVER=$(BUILD)/demo/device/device DATA="$(DATA)" node --test tests/mcp/
