version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilerr, rowserrcheck, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: ["(*github.com/coder/websocket.Conn).CloseNow"]
    misspell:
      ignore-rules: [cancelled]
    depguard:
      rules:
        host:
          files: ["**/ptyhost/**", "**/native/**"]
          deny:
            - { pkg: foredeck/app, desc: the pane host and the native layer know nothing of tasks }
        api:
          files: ["**/app/api/**"]
          deny:
            - { pkg: foredeck/, desc: the wire types and client stand alone }
        surfaces:
          list-mode: lax
          files: ["**/app/cli/**", "**/app/tui/**", "**/app/desktop/**", "!$test"]
          allow: [foredeck/app/api, foredeck/app/home, foredeck/app/launch, foredeck/app/tui, foredeck/app/desktop]
          deny:
            - { pkg: foredeck/app/, desc: a surface is a client of the API }
        deck:
          list-mode: lax
          files: ["**/deck/**"]
          allow: [foredeck/app/api]
          deny:
            - { pkg: foredeck/app, desc: the deck is a client of the API }
        usb:
          files: ["$all", "!**/app/desktop/**", "!**/deck/hid/usb/**"]
          deny:
            - { pkg: github.com/karalabe/hid, desc: only the desktop app links hidapi }
            - { pkg: foredeck/deck/hid/usb, desc: only the desktop app links hidapi }
        core:
          files: ["**/app/task/**", "**/app/ask/**", "**/app/server/**", "**/app/project/**", "**/app/settings/**", "!$test"]
          deny:
            - { pkg: foredeck/app/agent/claude, desc: only the backend's wiring names an agent }
            - { pkg: foredeck/app/backend, desc: the backend wires the packages and not the reverse }
        shipped:
          files: ["!$test", "!**/app/testkit/**", "!**/app/e2e/**", "!**/app/bench/**"]
          deny:
            - { pkg: foredeck/app/testkit, desc: the test kit stays out of the shipped binaries }
            - { pkg: foredeck/ptyhost/corpus, desc: the corpora stay out of the shipped binaries }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
