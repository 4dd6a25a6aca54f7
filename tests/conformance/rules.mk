# make conformance: argument checks against Ajv and, given DATA, everything against real files.
.PHONY: conformance

CONFORMANCE := $(BUILD)/test/tests/conformance

conformance: test-build node_modules
	node tests/conformance/args_against_ajv.mjs $(CONFORMANCE)/args_driver $(DATA)
ifneq ($(DATA),)
	$(CONFORMANCE)/schema_suite $(DATA)
	python3 tests/conformance/search_quality.py $(BUILD)/test/cdpc $(DATA)
	CDPC=$(abspath $(BUILD))/test/cdpc CDP_LIBRARY=$(abspath $(BUILD))/test/runtime/libcdp.a DATA=$(abspath $(DATA)) \
	    PYTHONPATH=tests/cli python3 -B tests/conformance/corpus.py
endif
