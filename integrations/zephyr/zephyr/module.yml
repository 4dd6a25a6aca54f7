name: cdp
build:
  cmake: .
  kconfig: Kconfig
