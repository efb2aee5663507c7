version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (net.Listener).Close
    nolintlint:
      require-explanation: true
      require-specific: true
    # The arrows of docs/architecture.md.
    depguard:
      rules:
        rules:
          files: ["**/rules/**"]
          deny:
            - { pkg: liarsbot/bot, desc: the rules know nothing of the bot }
            - { pkg: liarsbot/storage, desc: the rules know nothing of storage }
            - { pkg: crypto/rand, desc: the rules are handed their randomness }
            - { pkg: time$, desc: the rules have no clock }
        storage:
          files: ["**/storage/**"]
          deny:
            - { pkg: liarsbot/bot, desc: storage knows nothing of the bot }
            - { pkg: liarsbot/rules, desc: storage knows no game's rules }
        connection:
          files: ["!**/bot/internal/discord/**", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only bot/internal/discord connects to Discord }
        offline:
          files: ["**/bot/internal/table/**", "**/bot/internal/view/**"]
          deny:
            - { pkg: liarsbot/bot/internal/discord, desc: tables and views send nothing }
        stand-in:
          files: ["**/bot/internal/fakediscord/*.go", "**/bot/internal/demo/*.go"]
          allow: [liarsbot/bot/internal/fakediscord]
          deny:
            - { pkg: liarsbot, desc: the local Discord and its page share no code with the bot }
          list-mode: lax

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
