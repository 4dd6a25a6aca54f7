# The menu page, driven in headless Chromium.
.PHONY: test-menu bench-menu menu-browser

menu-browser: all node_modules
	@command -v chromium >/dev/null || $(NEED) chromium

test-menu: menu-browser
	CDPC=$(abspath $(CDPC)) node --test --test-concurrency=1 --test-reporter=spec tests/menu/*.test.mjs

bench-menu: menu-browser
	CDPC=$(abspath $(CDPC)) node tests/menu/speed.mjs "$(DATA)"
