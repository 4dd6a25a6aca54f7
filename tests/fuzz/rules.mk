# make test-fuzz replays the seeds. make fuzz runs FUZZERS side by side, each for FUZZ_SECONDS, and leaves logs,
# corpora and any failing input in $(FUZZ).

FUZZ := $(BUILD)/fuzz
FUZZ_SECONDS ?= 300
FUZZERS ?= $(notdir $(wildcard tests/fuzz/seeds/*))

.PHONY: fuzz-build test-fuzz fuzz

fuzz-build:
	@$(NEED) $(TEST_PACKAGES) libclang-rt-dev
	@$(call configure,$(FUZZ),-DBUILD_TESTING=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
	    -DCMAKE_C_FLAGS='-O1 -DBLOCKS_APART' -DCDPC_SANITIZE=address$(comma)undefined$(comma)fuzzer-no-link)
	@$(call compile,$(FUZZ),$(addprefix fuzz_,$(FUZZERS)))

test-fuzz: fuzz-build
	@tests/fuzz/run $(FUZZ) 0 $(FUZZERS)

fuzz: fuzz-build
	@tests/fuzz/run $(FUZZ) $(FUZZ_SECONDS) $(FUZZERS)
