version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - lll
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
    gocritic:
      enabled-checks: [initClause]
    lll:
      line-length: 120
      tab-width: 4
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
        shared:
          files: ["**/bot/**", "**/internal/proof/**", "!**/bot/internal/games/**", "!**/bot/internal/app/games.go", "!**/bot/internal/bottest/**", "!$test"]
          deny:
            - { pkg: liarsbot/rules/liars, desc: only a game's own folder imports its engine }
            - { pkg: liarsbot/bot/internal/games, desc: only the list of games names one }
            - { pkg: liarsbot/bot/testdata, desc: the worked example is for tests }
        games:
          files: ["**/bot/internal/games/**"]
          deny:
            - { pkg: liarsbot/bot/internal/games, desc: no game knows another }
            - { pkg: liarsbot/bot/internal/discord, desc: a game sends nothing itself }
            - { pkg: liarsbot/bot/internal/delivery, desc: a game sends nothing itself }
        # Each of these lists all that it may import from the bot.
        community:
          files: ["**/bot/internal/community/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/night, liarsbot/bot/internal/command, liarsbot/bot/internal/table, liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        night:
          files: ["**/bot/internal/night/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/command, liarsbot/bot/internal/delivery, liarsbot/bot/internal/discord, liarsbot/bot/internal/table, liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        series:
          files: ["**/bot/internal/series/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/command, liarsbot/bot/internal/posts, liarsbot/bot/internal/table, liarsbot/bot/internal/game$, liarsbot/bot/internal/text]
          deny: [{ pkg: liarsbot/bot }]
        command:
          files: ["**/bot/internal/command/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/delivery, liarsbot/bot/internal/posts, liarsbot/bot/internal/discord, liarsbot/bot/internal/table, liarsbot/bot/internal/tasks, liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        delivery:
          files: ["**/bot/internal/delivery/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/posts, liarsbot/bot/internal/discord, liarsbot/bot/internal/table, liarsbot/bot/internal/tasks, liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        posts:
          files: ["**/bot/internal/posts/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/table, liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        table:
          files: ["**/bot/internal/table/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/game$, liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        game:
          files: ["**/bot/internal/game/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        text:
          files: ["**/bot/internal/text/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
        discord:
          files: ["**/bot/internal/discord/*.go", "!$test"]
          list-mode: lax
          allow: [liarsbot/bot/internal/text, liarsbot/bot/internal/chat]
          deny: [{ pkg: liarsbot/bot }]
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
