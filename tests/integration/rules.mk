# The packages, and every way of building with them.
.PHONY: package test-integration

package: all
	@$(NEED) dpkg-dev file
	@rm -rf $(BUILD)/packages
	cpack --config $(RELEASE)/CPackConfig.cmake -B $(BUILD)/packages

test-integration: package
	@$(NEED) $(ARM_PACKAGES) qemu-system-arm g++ git ninja-build meson groff-base
	CDPC_PACKAGES="$(abspath $(BUILD))/packages" python3 -B -m unittest discover -v -s tests/integration $(ONLY:%=-k %)
