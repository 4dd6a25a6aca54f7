# make lint: the formatter and each language's linter, on tests too.
.PHONY: lint format

# $(call tracked,PATTERNS)
tracked = git ls-files -z --cached --others --exclude-standard $(1)

format:
	@$(NEED) clang-format git
	$(call tracked,'*.c' '*.h' '*.cc') | xargs -0 clang-format -i

lint: test-build node_modules
	@$(NEED) clang-format clang-tidy flake8 shellcheck git
	$(call tracked,'*.c' '*.h' '*.cc') | xargs -0 clang-format --dry-run --Werror
	$(call tracked,'*.py') | xargs -0 flake8
	git grep -lzE '^#!/(usr/)?bin/(env )?(ba)?sh' | xargs -0 shellcheck
	npx eslint .
	npx tsc --checkJs
	$(call tracked,'*.c') | xargs -0 -n 8 -P $(JOBS) clang-tidy --quiet -p $(BUILD)/test
